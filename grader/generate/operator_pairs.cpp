// For `a FIRST b SECOND c`, the reference is asked about each choice of operands, in a random order. The best choice is
// well typed and shows another result under the other grouping, so that a wrong parser fails without a tree dump.
//
// Some pairs, such as `a < b < c` or `a + b && c` with bools, are an error whatever the operands. Each of those is an
// invalid case of its own. The others are gathered by their first operator and their level.
#include "grader/generate/operator_pairs.h"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "driver/pipeline.h"
#include "grader/coverage/topics.h"
#include "grader/generate/variation.h"
#include "platform/stack.h"
#include "reference/evaluator.h"
#include "reference/generator/generator.h"

namespace djc::grader {
namespace {

using enum TokenKind;
using reference::Level;
using Texts = std::vector<std::string>;

struct Operands {
  std::string left;
  std::string middle;
  std::string right;
};

Level levelOf(OperatorPair pair) {
  if (pair.second == Dot || pair.second == InstanceOf) return Level::Classes;
  return pair.first == Assign || pair.second == Assign ? Level::Locals : Level::BareMain;
}

class PairWriter {
 public:
  PairWriter(const Edition& edition, reference::Random& random) : edition_(edition), random_(random) {}

  std::vector<Draft> run() {
    std::map<std::pair<TokenKind, Level>, std::string> valid;
    for (const OperatorPair pair : operatorPairsOf(edition_)) {
      const std::optional<std::string> statement = searchOperands(pair);
      if (statement) valid[{pair.first, levelOf(pair)}] += "  " + *statement + ";\n";
    }
    for (const auto& [group, statements] : valid) {
      add(fmt::format("good-precedence-{}-{}", wordFor(infoOf(group.first)), static_cast<int>(group.second)),
          fmt::format("How `{}` groups with an operator that follows it.", infoOf(group.first).spelling),
          program(group.second, statements));
    }
    return std::move(drafts_);
  }

 private:
  bool hasBools() const { return edition_.has(Feature::Bool); }

  void add(const std::string& name, const std::string& comment, const std::string& source) {
    drafts_.push_back({"parse", name, Variation(random_).applyTo("// " + comment + "\n" + source), "", edition_});
  }

  std::string program(Level level, const std::string& statements) const {
    if (level == Level::BareMain) return fmt::format("main {{\n{}}}\n", statements);
    const char* truth = hasBools() ? "bool" : "nat";
    if (level == Level::Locals) return fmt::format("main {{\n  nat x; nat y; {} z;\n{}}}\n", truth, statements);
    return fmt::format(
        "class A extends Object {{ nat f; {0} g; }}\nmain {{\n  A a; nat x; {0} z;\n  a = new A();\n  a.f = "
        "5;\n{1}}}\n",
        truth, statements);
  }

  // `a - b - c` needs a large number and then small ones to show its grouping, and `a + b - c` needs them the other
  // way.
  Texts values() {
    const std::string small = std::to_string(random_.between(2, 5));
    const std::string large = std::to_string(random_.between(11, 30));
    return {small, large, hasBools() ? "true" : "1", hasBools() ? "false" : "0"};
  }

  Texts middles(TokenKind second) {
    if (second == Assign) return {"y", "z"};
    return second == Dot || second == InstanceOf ? Texts{"a"} : values();
  }

  Texts rights(TokenKind second) {
    if (second == InstanceOf) return {"A", "Object"};
    return second == Dot ? Texts{"f", "g"} : values();
  }

  std::vector<Operands> choicesFor(OperatorPair pair) {
    const Texts lefts = isPrefix(pair.first) ? Texts{""} : pair.first == Assign ? Texts{"x", "z"} : values();
    std::vector<Operands> choices;
    for (const std::string& left : lefts) {
      for (const std::string& middle : middles(pair.second)) {
        for (const std::string& right : rights(pair.second)) {
          choices.insert(choices.begin() + random_.below(choices.size() + 1), {left, middle, right});
        }
      }
    }
    return choices;
  }

  // A statement that prints the expression, and what it shows.
  struct Trial {
    std::string statement;
    reference::Behaviour behaviour;
  };

  // Nothing if the expression has an error.
  std::optional<Trial> tryOut(const std::string& expression, Level level) const {
    for (const char* wrapper : {"printNat($0)", "printNat(if ($0) { 1; } else { 0; })"}) {
      std::string statement = reference::fill(wrapper, {expression});
      const Outcome<CheckedProgram> checked = checkSource({"", program(level, statement + ";")}, edition_);
      if (!checked.diagnostics.empty()) continue;
      return Trial{std::move(statement), reference::evaluate(*checked.value, "", runOnLargeStack).behaviour};
    }
    return std::nullopt;
  }

  // Gives the statement for a valid case, or else adds an invalid one.
  std::optional<std::string> searchOperands(OperatorPair pair) {
    const Level level = levelOf(pair);
    std::optional<std::string> valid;
    std::optional<std::string> invalid;
    int meritOfInvalid = -1;
    for (const Operands& operands : choicesFor(pair)) {
      const auto written = [&](const char* shape) {
        return reference::fill(
            shape, {operands.left + spaced(pair.first), operands.middle, spaced(pair.second) + operands.right});
      };
      const std::optional<Trial> plain = tryOut(written("$0$1$2"), level);
      if (plain && plain->behaviour.haltCode != 0) continue;
      const std::optional<Trial> leftFirst = tryOut(written("($0$1)$2"), level);
      const std::optional<Trial> rightFirst = tryOut(written("$0($1$2)"), level);
      if (plain) {
        valid = plain->statement;
        if (!leftFirst || !rightFirst || leftFirst->behaviour != rightFirst->behaviour) return valid;
        continue;
      }
      // The best invalid case is one that a wrong grouping would make valid. A parser most often groups to the left.
      const int merit = (leftFirst ? 2 : 0) + (rightFirst ? 1 : 0);
      const std::string source = program(level, "  " + written("$0$1$2") + ";\n");
      if (merit <= meritOfInvalid || checkSource({"", source}, edition_).diagnostics.all().size() != 1) continue;
      invalid = source;
      meritOfInvalid = merit;
    }
    if (!valid && invalid) addInvalid(pair, *invalid);
    return valid;
  }

  static std::string spaced(TokenKind sign) {
    std::string spelling(infoOf(sign).spelling);
    if (sign == Not || sign == Dot) return spelling;
    return (isPrefix(sign) ? "" : " ") + spelling + " ";
  }

  void addInvalid(OperatorPair pair, const std::string& source) {
    const bool parses = parseSource({"", source}, edition_).diagnostics.empty();
    const char* reason = parses ? "Rightly grouped, `$0` before `$1` gives one of them an operand of the wrong type."
                                : "`$0` and `$1` do not chain.";
    add(fmt::format("bad-precedence-{}-{}", wordFor(infoOf(pair.first)), wordFor(infoOf(pair.second))),
        reference::fill(reason, {std::string(infoOf(pair.first).spelling), std::string(infoOf(pair.second).spelling)}),
        source);
  }

  const Edition& edition_;
  reference::Random& random_;
  std::vector<Draft> drafts_;
};

}  // namespace

std::vector<Draft> draftsForOperatorPairs(const Edition& edition, reference::Random& random) {
  return PairWriter(edition, random).run();
}

}  // namespace djc::grader
