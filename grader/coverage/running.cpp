// The run-time rules that a case tests. The text of a program does not show them: `a - b` tests that subtraction stops
// at 0 only if b is the larger. So the evaluator runs the case, and each expression is looked at with its values.
#include <array>
#include <bitset>
#include <map>
#include <set>
#include <span>
#include <variant>

#include "grader/coverage/topics.h"
#include "grader/generate/notation.h"
#include "platform/stack.h"
#include "reference/evaluator.h"
#include "reference/translator/effects.h"

namespace djc::grader {
namespace {

using ast::ExprId;
using reference::Word;

// clang-format off
enum Event : std::uint8_t {
  kFreshVariable, kFreshLocalAgain, kFreshField, kSumWraps, kProductWraps, kMinusStops, kOperandOrder, kArgumentOrder,
  kAndSkips, kOrSkips, kLargeTest, kThenRuns, kElseRuns, kLoopRepeats, kLoopSkipped, kLoopValue, kAssignmentValue,
  kPrintValue, kReads, kAssertValue, kIdentity, kInheritedField, kOverrideRuns, kInheritedOverrideRuns, kRecursion,
  kStaticShared, kStaticOfNull, kSubclassIsInstance, kOtherIsNoInstance, kNullIsNoInstance,
  kNullRead, kNullWrite, kNullCall, kHeapFull, kStackFull, kAssertFails,
};
// clang-format on

struct RunTimeRule {
  const char* name;
  std::string_view conditions;
};

// In the order of Event.
constexpr auto kRunTimeRules = std::to_array<RunTimeRule>({
    {"a variable starts as 0 or null"},
    {"a method's locals start afresh on each call"},
    {"a field starts as 0 or null"},
    {"`+` wraps"},
    {"`*` wraps"},
    {"`-` stops at 0"},
    {"operands are evaluated from left to right"},
    {"arguments are evaluated from left to right", "parameter-lists"},
    {"`&&` short-circuits", "and"},
    {"`||` short-circuits", "or"},
    {"a number above 1 is true", "no-bool"},
    {"an `if` runs its first block"},
    {"an `if` runs its second block"},
    {"a loop repeats"},
    {"a loop may not run at all"},
    {"a loop yields 0"},
    {"an assignment yields its value"},
    {"`printNat` yields its number"},
    {"`readNat` yields the next number"},
    {"`assert` yields its operand", "assert"},
    {"`==` tells two objects apart"},
    {"an object has the fields of its superclass"},
    {"a call runs an override"},
    {"a call runs an inherited override"},
    {"a method may be in progress twice"},
    {"objects share a static field", "static"},
    {"a static field is reached through null", "static"},
    {"an object is an instance of its superclass", "instanceof"},
    {"an object is no instance of another class", "instanceof"},
    {"null is no instance", "instanceof"},
    {"reading a field of null halts"},
    {"assigning a field of null halts"},
    {"a call on null halts"},
    {"a full heap halts"},
    {"a full stack halts"},
    {"a failed `assert` halts", "assert"},
});
static_assert(kRunTimeRules.size() == kAssertFails + 1);

class Watcher : public reference::Observer {
 public:
  explicit Watcher(const CheckedProgram& program)
      : program_(program), symbols_(program.symbols), effects_(reference::effectsOf(program)) {
    for (const MethodId id : symbols_.methods.ids())
      methodBeginningAt_[program.tree[symbols_.methods[id].body].front()] = id;
    depth_.resize(symbols_.methods.size());
    hasSetALocal_.resize(symbols_.methods.size());
  }

  void enter(ExprId id) override {
    if (const auto method = methodBeginningAt_.find(id); method != methodBeginningAt_.end()) beginCall(method->second);
    pending_.push_back({id});
  }

  void leave(ExprId id, Word value) override {
    Pending done = pending_.back();
    pending_.pop_back();
    done.value = value;
    std::visit([&](const auto& node) { this->look(node, done); }, program_.tree[id].node);
    if (pending_.empty()) return;
    Pending& parent = pending_.back();
    if (parent.count < parent.operands.size()) parent.operands[parent.count] = value;
    ++parent.count;
  }

  // The expression that was still in progress is the one that halted.
  void noteHalt() {
    if (pending_.empty()) return;
    const Pending& last = pending_.back();
    note(kNullRead, is<ast::Access>(last.id));
    note(kNullWrite, is<ast::Assign>(last.id));
    note(last.operands[0] == 0 && hasReceiver(last.id) ? kNullCall : kStackFull, is<ast::Call>(last.id));
    note(kHeapFull, is<ast::New>(last.id));
    note(kAssertFails, is<ast::Unary>(last.id));
  }

  bool saw(std::size_t event) const { return seen_[event]; }

 private:
  // An expression in progress.
  struct Pending {
    ExprId id;
    std::array<Word, 2> operands{};  // The values of the first two expressions that it has evaluated.
    std::size_t count = 0;           // How many it has evaluated.
    Word value = 0;
  };

  struct Activation {
    MethodId method;
    std::set<VariableId> assigned;
  };

  void note(Event event, bool happens = true) { seen_[event] = seen_[event] || happens; }

  template <typename Node>
  bool is(ExprId id) const {
    return std::holds_alternative<Node>(program_.tree[id].node);
  }

  bool hasReceiver(ExprId id) const {
    const auto* call = std::get_if<ast::Call>(&program_.tree[id].node);
    return call != nullptr && call->receiver;
  }

  // Whether the expression that has just ended is an operand, so that its value matters.
  bool isOperand() const {
    if (pending_.empty()) return false;
    const ExprId parent = pending_.back().id;
    return is<ast::Binary>(parent) || is<ast::Unary>(parent) || is<ast::Assign>(parent);
  }

  void beginCall(MethodId method) {
    calls_.push_back({method});
    note(kRecursion, ++depth_[method] > 1);
    if (pending_.empty() || method == std::get<MethodId>(program_.bindings[pending_.back().id])) return;
    note(kOverrideRuns);
    const Pending& call = pending_.back();
    note(kInheritedOverrideRuns, hasReceiver(call.id) && classOf_[call.operands[0]] != symbols_.methods[method].owner);
  }

  void look(const auto&, const Pending&) {}
  void look(const ast::Read&, const Pending&) { note(kReads); }
  void look(const ast::New&, const Pending& done) {
    classOf_[done.value] = std::get<ClassId>(program_.bindings[done.id]);
  }

  void look(const ast::Access& access, const Pending& done) {
    if (const auto* variable = std::get_if<VariableId>(&program_.bindings[done.id])) {
      const Activation& call = calls_.back();
      const bool isFresh =
          indexOf(*variable) >= symbols_.methods[call.method].parameterCount && !call.assigned.contains(*variable);
      note(kFreshVariable, isFresh);
      note(kFreshLocalAgain, isFresh && hasSetALocal_[call.method].contains(*variable));
      return;
    }
    const FieldId field = std::get<FieldId>(program_.bindings[done.id]);
    const auto writer = lastWriter_.find(field);
    note(kFreshField, writer == lastWriter_.end());
    if (!access.receiver) return;
    const Word object = done.operands[0];
    if (symbols_.fields[field].isStatic) {
      note(kStaticOfNull, object == 0);
      note(kStaticShared, writer != lastWriter_.end() && writer->second != object);
    } else {
      note(kInheritedField, classOf_[object] != symbols_.fields[field].owner);
    }
  }

  void look(const ast::Assign& assign, const Pending& done) {
    note(kAssignmentValue, isOperand());
    if (const auto* variable = std::get_if<VariableId>(&program_.bindings[done.id])) {
      calls_.back().assigned.insert(*variable);
      hasSetALocal_[calls_.back().method].insert(*variable);
    } else {
      lastWriter_[std::get<FieldId>(program_.bindings[done.id])] = assign.receiver ? done.operands[0] : 0;
    }
  }

  void look(const ast::Call& call, const Pending&) {
    --depth_[calls_.back().method];
    calls_.pop_back();
    const std::span<const ExprId> arguments = program_.tree[call.arguments];
    for (std::size_t index = 1; index < arguments.size(); ++index) {
      note(kArgumentOrder, !commute(effects_[arguments[index - 1]], effects_[arguments[index]]));
    }
  }

  void look(const ast::Unary& unary, const Pending&) {
    const bool isTest = !pending_.empty() && is<ast::If>(pending_.back().id) && pending_.back().count == 0;
    note(kPrintValue, unary.op == ast::UnaryOperator::Print && isOperand());
    note(kAssertValue, unary.op == ast::UnaryOperator::Assert && (isOperand() || isTest));
  }

  void look(const ast::Binary& binary, const Pending& done) {
    using enum ast::BinaryOperator;
    const std::uint64_t left = done.operands[0];
    const std::uint64_t right = done.operands[1];
    if (binary.op == And || binary.op == Or) {
      const reference::Effects& skipped = effects_[binary.right];
      note(binary.op == And ? kAndSkips : kOrSkips,
           done.count == 1 && (!skipped.changesNothing() || skipped.readsField));
      return;
    }
    note(kOperandOrder, !commute(effects_[binary.left], effects_[binary.right]));
    note(kSumWraps, binary.op == Plus && left + right != done.value);
    note(kProductWraps, binary.op == Times && left * right != done.value);
    note(kMinusStops, binary.op == Minus && left < right);
    note(kIdentity, program_.types[binary.left].isReference() && left != 0 && right != 0 && left != right);
  }

  void look(const ast::InstanceOf&, const Pending& done) {
    if (done.operands[0] == 0) return note(kNullIsNoInstance);
    note(kOtherIsNoInstance, done.value == 0);
    note(kSubclassIsInstance,
         done.value != 0 && classOf_[done.operands[0]] != std::get<ClassId>(program_.bindings[done.id]));
  }

  void look(const ast::If&, const Pending& done) {
    note(done.operands[0] != 0 ? kThenRuns : kElseRuns);
    note(kLargeTest, done.operands[0] > 1);
  }

  // Each round evaluates the body, the step if there is one, and the test.
  void look(const ast::For& loop, const Pending& done) { lookAtLoop((done.count - 2) / (loop.body.count + 2)); }
  void look(const ast::While& loop, const Pending& done) { lookAtLoop((done.count - 1) / (loop.body.count + 1)); }

  void lookAtLoop(std::size_t rounds) {
    note(kLoopSkipped, rounds == 0);
    note(kLoopRepeats, rounds > 1);
    note(kLoopValue, isOperand());
  }

  const CheckedProgram& program_;
  const SymbolTables& symbols_;
  IdVector<ExprId, reference::Effects> effects_;
  std::map<ExprId, MethodId> methodBeginningAt_;

  std::vector<Pending> pending_;
  std::vector<Activation> calls_;
  IdVector<MethodId, std::uint32_t> depth_;
  IdVector<MethodId, std::set<VariableId>> hasSetALocal_;
  std::map<Word, ClassId> classOf_;
  std::map<FieldId, Word> lastWriter_;  // The object through which each field was last assigned; 0 by a bare name.
  std::bitset<kRunTimeRules.size()> seen_;
};

}  // namespace

Items runTimeItems(const Edition& edition) {
  Items items;
  for (const RunTimeRule& rule : kRunTimeRules) {
    if (holds(rule.conditions, edition)) items.emplace_back(rule.name);
  }
  return items;
}

Items runTimeRulesIn(const Specimen& specimen) {
  if (!specimen.isValid()) return {};
  Watcher watcher(*specimen.checked.value);
  const reference::Evaluation run =
      reference::evaluate(*specimen.checked.value, specimen.input, runOnLargeStack, {.observer = &watcher});
  if (run.behaviour.ending == reference::Ending::Halted) watcher.noteHalt();
  Items found;
  for (std::size_t event = 0; event < kRunTimeRules.size(); ++event) {
    if (watcher.saw(event)) found.emplace_back(kRunTimeRules[event].name);
  }
  return found;
}

}  // namespace djc::grader
