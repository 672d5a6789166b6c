// Describes a missed goal as the fault of the code that missed it.
#include <fmt/format.h>

#include <algorithm>

#include "codegen/course/stack_machine.h"
#include "codegen/debug_info.h"
#include "reference/explain/diagnosis.h"
#include "reference/explain/wording.h"

namespace djc::reference::lockstep {
namespace {

using Kind = Goal::Kind;

constexpr std::size_t kOperandsShown = 3;

constexpr std::string_view kGroupingHelp =
    "the code does the parts of this expression in another order, so your parser may group them wrongly; compare its "
    "tree with that of `djc --emit=ast`";

class MissDescriber {
 public:
  explicit MissDescriber(const Scene& scene)
      : scene_(scene), program_(scene.program), ledger_(scene.ledger), goal_(scene.loss.goal), miss_(scene.loss.miss) {}

  Departure describe() const {
    Departure departure = describeByGoal();
    departure.steps.push_back({ledger_.trustedStep, miss_.step});
    departure.stack = expectedStack();
    return departure;
  }

 private:
  Departure describeByGoal() const {
    if (goal_.kind == Kind::Halt) return missedHalt();
    if (rewroteLastValue()) return wrongValue(ledger_.last.expr, ledger_.last.value);
    if (goal_.kind == Kind::Print) return missedPrint();
    if (goal_.kind == Kind::Store) {
      return blame(program_, goal_.expr, fmt::format("should store {}, but the code {}", expectedValue(), instead()),
                   fmt::format("stores nothing, and the code {}", verbOf(miss_)));
    }
    if (goal_.kind == Kind::Return) return missedReturn();
    if (goal_.entersMethod && !(offersValue() && scene_.loss.place != nullptr)) return missedEntry();
    if (const std::optional<ast::ExprId> skipped = constructWithoutCode()) return missedConstruct(*skipped);
    if (!offersValue()) return missedValue();
    if (goal_.kind != Kind::New) return wrongValue(goal_.expr, goal_.value);
    return blame(program_, goal_.expr,
                 fmt::format("should yield the address of a new object, and yields {}", miss_.value),
                 "yields no object");
  }

  bool offersValue() const { return miss_.kind == Event::Kind::Top && miss_.address == goal_.address; }

  // The last expression was taken to be over, but its code went on to leave another value.
  bool rewroteLastValue() const {
    const bool isStillThere = !ledger_.operands.empty() && ledger_.operands.back().expr == ledger_.last.expr;
    return ledger_.last.mayBeRewritten && isStillThere && miss_.kind == Event::Kind::Top &&
           miss_.address == ledger_.last.address && (goal_.pushes() || goal_.kind == Kind::Print);
  }

  std::string instead() const { return describeEvent(scene_.comparison, miss_, scene_.run); }
  std::string expectedValue() const {
    return goal_.kind == Kind::New ? "a new object" : describeValue(program_, ledger_, goal_.expr, goal_.value);
  }

  Departure wrongValue(ast::ExprId id, Word value) const {
    return blame(
        program_, id,
        fmt::format("should yield {}, and yields {}", describeValue(program_, ledger_, id, value), miss_.value),
        "yields the wrong value");
  }

  Departure missedValue() const {
    const bool keptOperand = goal_.kind == Kind::Result && !scene_.run.isFresh(goal_.address) &&
                             scene_.run.markedRegister(course::kStackRegister) + 1 == goal_.address;
    if (keptOperand && miss_.kind == Event::Kind::Print) {
      return blame(
          program_, goal_.expr,
          fmt::format("should yield {}, and leaves its operand, {}", expectedValue(), scene_.run.word(goal_.address)),
          "yields its operand");
    }
    if (goal_.kind != Kind::New && scene_.run.isFresh(goal_.address) && scene_.run.word(goal_.address) == goal_.value) {
      return blame(program_, goal_.expr,
                   fmt::format("puts its value in M[{}], so SP should become {}, and does not", goal_.address,
                               goal_.address - 1),
                   "leaves SP wrong");
    }
    Departure departure =
        blame(program_, goal_.expr, fmt::format("should yield {}, but the code {}", expectedValue(), instead()),
              fmt::format("yields nothing, and the code {}", verbOf(miss_)));
    const bool isOperator = isA<ast::Binary>(goal_.expr);
    if (miss_.kind == Event::Kind::Top && (goal_.pushes() ? !miss_.isPush : miss_.isPush && isOperator)) {
      departure.help = kGroupingHelp;
      departure.doubt = "the code may be right for a different tree";
    }
    return departure;
  }

  // Whether the code went on without making the goal's first push: to pop that word, say, or to print it.
  bool pushedNothing() const {
    const Word first = goal_.address + goal_.gap;
    for (const Executed& executed : scene_.trace) {
      if (executed.stackPointer > first && executed.stackPointer <= dism::kMemorySize) return true;
      if (executed.operation.kind == dism::Kind::Store && executed.address == first) return false;
    }
    return true;
  }

  // An unfinished compiler emits nothing for some kinds of construct. Many constructs may begin with the same push,
  // and the suspect is one of a kind that has never been seen to work. Students write those with objects last.
  std::optional<ast::ExprId> constructWithoutCode() const {
    if (!goal_.pushes() || miss_.kind == Event::Kind::Stall) return std::nullopt;
    const bool pushedSomethingElse = goal_.gap > 0 ? !offersValue() : isA<ast::NatLiteral>(goal_.expr);
    if (!pushedNothing() &&
        !(pushedSomethingElse && (miss_.kind == Event::Kind::Top || miss_.kind == Event::Kind::Print)))
      return std::nullopt;
    std::optional<ast::ExprId> control;
    for (std::size_t index = ledger_.open.size(); index-- > ledger_.firstUnstarted;) {
      const ast::ExprId id = ledger_.open[index];
      if (ledger_.kindsFinished[kindOf(program_, id)]) continue;
      if (isA<ast::Call>(id) || isA<ast::InstanceOf>(id) || std::holds_alternative<FieldId>(program_.bindings[id])) {
        return id;
      }
      if (isA<ast::If>(id) || isA<ast::For>(id) || isA<ast::While>(id)) control = id;
    }
    return pushedNothing() ? control : std::nullopt;
  }

  template <typename Node>
  bool isA(ast::ExprId id) const {
    return std::holds_alternative<Node>(program_.tree[id].node);
  }

  Departure missedConstruct(ast::ExprId id) const {
    const bool isCall = isA<ast::Call>(id);
    Departure departure =
        blame(program_, id,
              fmt::format("should begin by pushing {}, but the code {}",
                          isCall ? "the return address and the receiver" : expectedValue(), instead()),
              "seems to have no code");
    departure.help = "it looks as if no code was generated for it";
    return departure;
  }

  Departure missedPrint() const {
    if (miss_.kind == Event::Kind::Print) {
      return blame(program_, goal_.expr, fmt::format("should print {}, and prints {}", goal_.value, miss_.value),
                   "prints the wrong number");
    }
    Departure departure =
        blame(program_, goal_.expr, fmt::format("should print {} now, but the code {} first", goal_.value, instead()),
              fmt::format("does not print, and the code {}", verbOf(miss_)));
    if (miss_.kind == Event::Kind::Top && miss_.address <= goal_.address - 1) departure.help = kGroupingHelp;
    return departure;
  }

  Departure missedEntry() const {
    const Frame& frame = ledger_.frames.back();
    const std::string method = program_.symbols.fullNameOf(frame.method);
    Departure departure =
        miss_.kind == Event::Kind::Top
            ? blame(program_, frame.call,
                    fmt::format("should enter `{}`, whose body begins by pushing {}, but the code {}", method,
                                expectedValue(), instead()),
                    "does not reach the method's body")
            : blame(program_, frame.call, fmt::format("should enter `{}`, but the code {}", method, instead()),
                    fmt::format("does not reach the method, and the code {}", verbOf(miss_)));
    departure.models.push_back(course::prologueOf(program_.symbols.methods[frame.method]));
    addOddDispatchWords(departure, program_, ledger_, scene_.run, frame);
    return departure;
  }

  Departure missedReturn() const {
    const MethodId method = ledger_.frames.back().method;
    const std::string complaint =
        offersValue() ? fmt::format("should return {}, and returns {}", expectedValue(), miss_.value)
        : miss_.kind == Event::Kind::Top
            ? fmt::format("should go back to the caller with {} in M[{}], and leaves {} in M[{}]", expectedValue(),
                          goal_.address, miss_.value, miss_.address)
            : fmt::format("should go back to the caller with {}, but the code {}", expectedValue(), instead());
    return blamePart(course::epilogueOf(program_.symbols.methods[method]), "epilogue",
                     program_.symbols.fullNameOf(method), complaint,
                     offersValue() ? "returns the wrong value" : "does not return properly", {});
  }

  Departure missedHalt() const {
    const std::string_view symptom = miss_.kind == Event::Kind::Halt ? "halts with the wrong code" : "does not halt";
    if (goal_.value == static_cast<Word>(HaltCode::Done)) {
      return blamePart(course::epilogueOf(program_.symbols.methods[program_.symbols.main()]), "end", "main",
                       "should halt with code 0, but the code " + instead(), symptom, {});
    }
    std::string_view reason = "runs out of memory";
    if (goal_.value == static_cast<Word>(HaltCode::NullDereference)) reason = "is on null";
    if (goal_.value == static_cast<Word>(HaltCode::AssertFailed)) reason = "fails";
    return blame(program_, goal_.expr,
                 fmt::format("{}, so it should halt with code {}, but the code {}", reason, goal_.value, instead()),
                 symptom);
  }

  // The operands of this method that should be left, and the goal's value on top of them.
  std::optional<StackPicture> expectedStack() const {
    if (goal_.kind == Kind::Halt) return std::nullopt;
    StackPicture picture{.step = miss_.step, .expectedPointer = goal_.address - 1};
    const std::size_t end = ledger_.operands.size() - scene_.loss.operands;
    const std::size_t first = std::max(ledger_.frames.back().firstOperand, end - std::min(end, kOperandsShown));
    for (std::size_t index = first; index < end; ++index) {
      const Operand& operand = ledger_.operands[index];
      picture.words.push_back({operand.address, operand.value, {}, program_.tree[operand.expr].span});
    }
    picture.words.push_back({.address = goal_.address, .valueOf = program_.tree[goal_.expr].span});
    if (goal_.kind != Kind::New) picture.words.back().expected = goal_.value;
    return picture;
  }

  const Scene& scene_;
  const CheckedProgram& program_;
  const Ledger& ledger_;
  const Goal& goal_;
  const Event& miss_;
};

}  // namespace

Departure describeMiss(const Scene& scene) { return MissDescriber(scene).describe(); }

}  // namespace djc::reference::lockstep
