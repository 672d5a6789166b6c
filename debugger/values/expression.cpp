// Recursive descent, with precedence climbing for the binary operators.
#include "debugger/values/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/loader/scanner.h"
#include "support/diagnostics.h"
#include "support/numbers.h"

namespace djc::debugger {
namespace {

using Kind = Expression::Kind;

struct BinaryOperator {
  std::string_view spelling;
  Operator meaning;
  int precedence;
};

// `<=` comes before `<`, since the first that matches is taken.
constexpr std::array<BinaryOperator, 11> kBinaryOperators = {{
    {"||", Operator::Or, 1},
    {"&&", Operator::And, 2},
    {"==", Operator::Equal, 3},
    {"!=", Operator::NotEqual, 3},
    {"<=", Operator::AtMost, 4},
    {">=", Operator::AtLeast, 4},
    {"<", Operator::Less, 4},
    {">", Operator::Greater, 4},
    {"+", Operator::Plus, 5},
    {"-", Operator::Minus, 5},
    {"*", Operator::Times, 6},
}};

Expression around(Kind kind, Expression operand) {
  Expression expression{.kind = kind};
  expression.operands.push_back(std::move(operand));
  return expression;
}

Expression combine(Expression left, Operator binary, Expression right) {
  Expression expression = around(Kind::Binary, std::move(left));
  expression.binary = binary;
  expression.operands.push_back(std::move(right));
  return expression;
}

class Parser {
 public:
  Parser(std::string_view text, const dism::Listing& listing) : rest_(trimmed(text)), listing_(listing) {}

  Expression parseAll() {
    const std::string_view text = rest_;
    Expression whole = parseBinary(1);
    if (rest_.starts_with('=')) throw Refusal("Did not expect `=`. A comparison is written `==`.");
    if (!rest_.empty()) throw Refusal(fmt::format("Did not expect {}.", quote(rest_)));
    whole.text = text;
    return whole;
  }

 private:
  bool accept(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_ = trimmed(rest_.substr(token.size()));
    return true;
  }

  std::string parseWord() {
    const auto belongs = [](char byte) { return dism::isLetterOrDigit(byte) || byte == '_'; };
    std::string word(rest_.begin(), std::ranges::find_if_not(rest_, belongs));
    if (word.empty()) throw Refusal("Expected a number, a name, a register or M[ADDRESS].");
    accept(word);
    return word;
  }

  static Word numberIn(std::string_view word) {
    if (const std::optional<Word> number = toNumber<Word>(word)) return *number;
    throw Refusal(fmt::format("{} is not a number from 0 to 4294967295.", quote(word)));
  }

  Expression parseUpTo(std::string_view bracket) {
    Expression inner = parseBinary(1);
    if (!accept(bracket)) throw Refusal(fmt::format("Expected `{}`.", bracket));
    return inner;
  }

  Expression parseBinary(int lowestPrecedence) {
    Expression left = parseOperand();
    while (true) {
      const auto isNext = [this](const BinaryOperator& binary) { return rest_.starts_with(binary.spelling); };
      const auto binary = std::ranges::find_if(kBinaryOperators, isNext);
      if (binary == kBinaryOperators.end() || binary->precedence < lowestPrecedence) return left;
      accept(binary->spelling);
      left = combine(std::move(left), binary->meaning, parseBinary(binary->precedence + 1));
    }
  }

  Expression parseOperand() {
    if (accept("-")) return combine({}, Operator::Minus, parseOperand());
    if (accept("!")) return combine({}, Operator::Equal, parseOperand());
    if (accept("*")) return around(Kind::Memory, parseOperand());
    const std::string_view start = rest_;
    Expression operand = parsePrimary();
    while (true) {
      operand.text = trimmed(start.substr(0, start.size() - rest_.size()));
      if (!accept(".")) return operand;
      operand = around(Kind::Member, std::move(operand));
      operand.name = parseWord();
    }
  }

  Expression parsePrimary() {
    if (accept("(")) return parseUpTo(")");
    if (accept("M[")) return around(Kind::Memory, parseUpTo("]"));
    if (accept("R[")) return around(Kind::Register, parseUpTo("]"));
    if (accept("$")) return {.kind = Kind::MachineName, .name = parseWord()};
    if (accept("#")) {
      const std::string label = parseWord();
      if (const std::optional<Word> address = listing_.addressOfLabel(label)) return {.number = *address};
      throw Refusal(fmt::format("There is no label {}.", quote(label)));
    }
    const std::string word = parseWord();
    if (dism::isDigit(word[0])) return {.number = numberIn(word)};
    if (accept("@")) return {.kind = Kind::Object, .name = word, .number = numberIn(parseWord())};
    return {.kind = Kind::Name, .name = word};
  }

  std::string_view rest_;  // It never begins with a blank.
  const dism::Listing& listing_;
};

}  // namespace

Expression parseExpression(std::string_view text, const dism::Listing& listing) {
  // This bounds the depth of the recursion.
  constexpr std::size_t kLongest = 500;
  if (text.size() > kLongest) throw Refusal(fmt::format("An expression may have at most {} characters.", kLongest));
  return Parser(text, listing).parseAll();
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace djc::debugger
