// One rule for each kind of expression, written to be checked by eye against the definition of the language.
//
// Every value is a word: false and null are 0, and an object is its index in the heap. Once a run has ended, each
// expression yields 0 and has no effect, so the recursion unwinds by itself. (Throwing through the 65,536 calls of an
// endless recursion takes a hundred times as long.)
#include "reference/evaluator.h"

#include <algorithm>
#include <stdexcept>

#include "codegen/course/layout.h"
#include "reference/semantics.h"
#include "runtime/streams.h"

namespace djc::reference {
namespace {

constexpr Word kHeapFull = 66;
constexpr Word kStackFull = 77;
constexpr Word kNullDereference = 88;
constexpr Word kAssertFailed = 99;

constexpr std::uint32_t kNestingLimit = 1'000'000;

// What one expression adds to Evaluation::operations.
std::uint64_t operationsIn(const ast::Expr& expr, const Binding& binding) {
  if (std::holds_alternative<ast::Call>(expr.node) || std::holds_alternative<ast::New>(expr.node)) return 2;
  if (const auto* unary = std::get_if<ast::Unary>(&expr.node)) return unary->op == ast::UnaryOperator::Print;
  if (const auto* binary = std::get_if<ast::Binary>(&expr.node)) {
    return binary->op != ast::BinaryOperator::And && binary->op != ast::BinaryOperator::Or;
  }
  return std::holds_alternative<FieldId>(binding) || std::holds_alternative<ast::Read>(expr.node) ||
         std::holds_alternative<ast::InstanceOf>(expr.node);
}

class Evaluator {
 public:
  Evaluator(const CheckedProgram& program, std::string_view input, StackProvider onFreshStack,
            const EvaluationOptions& options)
      : program_(program),
        symbols_(program.symbols),
        onFreshStack_(onFreshStack),
        options_(options),
        input_(input),
        statics_(symbols_.staticCount) {}

  Evaluation run() {
    const MethodInfo& main = symbols_.methods[symbols_.main()];
    stack_.resize(main.variables.size());
    fixedWords_ = 1 + statics_.size();
    countMemory();
    evaluate(main.body);
    if (printedWhenMemoryRanLow_) {
      const Behaviour& behaviour = result_.behaviour;
      const bool ranOut = behaviour.haltCode == kHeapFull || behaviour.haltCode == kStackFull;
      result_.dependsOnLayout = !ranOut || behaviour.printed.size() != *printedWhenMemoryRanLow_;
      result_.eitherMayRunOut = ranOut && allocatedWhenLow_ && calledWhenLow_;
    }
    return std::move(result_);
  }

 private:
  struct Frame {
    Word self = 0;
    std::size_t firstVariable = 0;  // In stack_.
  };

  Word evaluate(ast::ExprId id) {
    if (ended_) return 0;
    if (++result_.steps > options_.maxSteps || nesting_ == kNestingLimit) return end(Ending::TooLong);
    if (options_.observer != nullptr) options_.observer->enter(id);
    const Word value = ++nesting_ % kTreeDepthLimit == 0 ? evaluateOnFreshStack(id) : applyRule(id);
    --nesting_;
    if (options_.observer != nullptr && !ended_) options_.observer->leave(id, value);
    return value;
  }

  Word evaluateOnFreshStack(ast::ExprId id) {
    return static_cast<Word>(onFreshStack_([this, id] { return static_cast<int>(applyRule(id)); }));
  }

  Word applyRule(ast::ExprId id) {
    result_.operations += operationsIn(program_.tree[id], program_.bindings[id]);
    return std::visit([this, id](const auto& node) { return rule(node, program_.bindings[id]); },
                      program_.tree[id].node);
  }

  Word evaluate(ast::ExprList block) {
    Word value = 0;
    for (const ast::ExprId id : program_.tree[block]) value = evaluate(id);
    return value;
  }

  // Evaluates two operands in turn. The first waits on the stack meanwhile, where the course's layout would keep it.
  std::pair<Word, Word> evaluateBoth(ast::ExprId first, ast::ExprId second) {
    push(evaluate(first));
    const Word secondValue = evaluate(second);
    const Word firstValue = stack_.back();
    stack_.pop_back();
    return {firstValue, secondValue};
  }

  static Word rule(const ast::NatLiteral& literal, const Binding&) { return literal.value; }
  static Word rule(const ast::BoolLiteral& literal, const Binding&) { return literal.value; }
  static Word rule(const ast::NullLiteral&, const Binding&) { return 0; }
  static Word rule(const ast::Error&, const Binding&) { throw std::logic_error("evaluating a syntax error"); }
  Word rule(const ast::This&, const Binding&) const { return frame_.self; }

  Word rule(const ast::Read&, const Binding&) {
    const std::optional<Word> number = input_.readNumber();
    if (!number) return end(Ending::OutOfInput);
    ++result_.numbersRead;
    return *number;
  }

  Word rule(const ast::New&, const Binding& binding) {
    const ClassId classId = std::get<ClassId>(binding);
    const std::uint32_t fieldCount = symbols_.classes[classId].objectFieldCount;
    const auto object = static_cast<Word>(heap_.size());
    heap_.push_back(indexOf(classId));
    heap_.resize(heap_.size() + fieldCount);
    leanestHeap_ += std::max(fieldCount, 1U);
    countMemory();
    allocatedWhenLow_ |= isMemoryLow();
    return isOutOfMemory() ? halt(kHeapFull) : object;
  }

  Word rule(const ast::Access& access, const Binding& binding) {
    const Word* place = placeOf(binding, access.receiver ? evaluate(*access.receiver) : frame_.self);
    return place != nullptr ? *place : halt(kNullDereference);
  }

  Word rule(const ast::Assign& assign, const Binding& binding) {
    Word object = frame_.self;
    Word value = 0;
    if (!assign.receiver) {
      value = evaluate(assign.value);
    } else if (options_.order.valueBeforeReceiver) {
      std::tie(value, object) = evaluateBoth(assign.value, *assign.receiver);
    } else {
      std::tie(object, value) = evaluateBoth(*assign.receiver, assign.value);
    }
    Word* place = placeOf(binding, object);
    return place != nullptr ? *place = value : halt(kNullDereference);
  }

  Word rule(const ast::Call& call, const Binding& binding) {
    const std::uint64_t headerWordsBefore = headerWords_;
    headerWords_ += course::kReceiverDepth;
    const Word receiver = call.receiver ? evaluate(*call.receiver) : frame_.self;
    if (receiver == 0 && options_.order.nullCheckBeforeArguments) return halt(kNullDereference);
    const std::size_t base = stack_.size();
    headerWords_ = headerWordsBefore + course::kFirstArgumentDepth - 1;
    push(receiver);
    for (const ast::ExprId argument : program_.tree[call.arguments]) push(evaluate(argument));
    headerWords_ = headerWordsBefore + course::frameOverhead(options_.hasParameterLists) - 1;
    const Word value =
        receiver == 0 ? halt(kNullDereference) : invoke(std::get<MethodId>(binding), {receiver, base + 1});
    stack_.resize(base);
    headerWords_ = headerWordsBefore;
    return value;
  }

  Word rule(const ast::Unary& unary, const Binding&) {
    const Word operand = evaluate(unary.operand);
    switch (unary.op) {
      case ast::UnaryOperator::Not: return operand == 0;
      case ast::UnaryOperator::Print: return print(operand);
      case ast::UnaryOperator::Assert: break;
    }
    return operand != 0 ? operand : halt(kAssertFailed);
  }

  Word rule(const ast::Binary& binary, const Binding&) {
    using enum ast::BinaryOperator;
    if (binary.op == And) return evaluate(binary.left) != 0 && evaluate(binary.right) != 0;
    if (binary.op == Or) return evaluate(binary.left) != 0 || evaluate(binary.right) != 0;
    const auto [left, right] = evaluateBoth(binary.left, binary.right);
    return compute(binary.op, left, right);
  }

  Word rule(const ast::InstanceOf& test, const Binding& binding) {
    const Word object = evaluate(test.operand);
    if (object == 0) return 0;
    std::optional<ClassId> ancestor = classOf(object);
    while (ancestor && ancestor != std::get<ClassId>(binding)) ancestor = symbols_.classes[*ancestor].superclass;
    return ancestor.has_value();
  }

  Word rule(const ast::If& choice, const Binding&) {
    return evaluate(evaluate(choice.test) != 0 ? choice.thenBlock : choice.elseBlock);
  }

  Word rule(const ast::For& loop, const Binding&) {
    for (evaluate(loop.start); evaluate(loop.test) != 0; evaluate(loop.step)) evaluate(loop.body);
    return 0;
  }

  Word rule(const ast::While& loop, const Binding&) {
    while (evaluate(loop.test) != 0) evaluate(loop.body);
    return 0;
  }

  // Where a variable or field is kept; nowhere for a field of null.
  Word* placeOf(const Binding& binding, Word object) {
    if (const auto* variable = std::get_if<VariableId>(&binding)) {
      return &stack_[frame_.firstVariable + indexOf(*variable)];
    }
    const FieldInfo& field = symbols_.fields[std::get<FieldId>(binding)];
    if (field.isStatic) return &statics_[field.slot];
    return object != 0 ? &heap_[object + 1 + field.slot] : nullptr;
  }

  ClassId classOf(Word object) const { return ClassId{heap_[object]}; }

  // The receiver and the arguments are on the stack.
  Word invoke(MethodId named, Frame frame) {
    const MethodInfo& method = symbols_.methods[dispatch(symbols_, classOf(frame.self), named)];
    stack_.resize(frame.firstVariable + method.variables.size());
    std::swap(frame_, frame);
    ++callDepth_;
    countMemory();
    calledWhenLow_ |= isMemoryLow();
    const Word value = isOutOfMemory() ? halt(kStackFull) : evaluate(method.body);
    --callDepth_;
    std::swap(frame_, frame);
    return value;
  }

  void push(Word value) {
    stack_.push_back(value);
    countMemory();
  }

  void countMemory() {
    if (ended_) return;
    // The first word of heap_ is no object's.
    const std::uint64_t words = fixedWords_ + heap_.size() - 1 + stack_.size() + headerWords_;
    result_.peakMemory = std::max(result_.peakMemory, words);
    if (words > options_.safeMemory && !printedWhenMemoryRanLow_)
      printedWhenMemoryRanLow_ = result_.behaviour.printed.size();
  }

  bool isMemoryLow() const { return printedWhenMemoryRanLow_ && !ended_; }
  bool isOutOfMemory() const { return leanestHeap_ + callDepth_ > dism::kMemorySize; }

  Word print(Word number) {
    if (result_.behaviour.printed.size() == kPrintLimit) end(Ending::Flooded);
    if (!ended_) result_.behaviour.printed.push_back(number);
    return number;
  }

  Word halt(Word code) {
    if (!ended_) result_.behaviour.haltCode = code;
    return end(Ending::Halted);
  }

  Word end(Ending ending) {
    if (!ended_) result_.behaviour.ending = ending;
    ended_ = true;
    return 0;
  }

  const CheckedProgram& program_;
  const SymbolTables& symbols_;
  StackProvider onFreshStack_;
  EvaluationOptions options_;
  dism::Input input_;

  std::vector<Word> statics_;
  std::vector<Word> heap_ = {0};  // An object is its class, then its fields.
  std::vector<Word> stack_;       // Receivers, variables and pending operands.
  Frame frame_;

  std::uint32_t nesting_ = 0;
  std::uint64_t callDepth_ = 0;
  std::uint64_t fixedWords_ = 0;   // Null's address and the statics.
  std::uint64_t headerWords_ = 0;  // What the course's frames, whole or half pushed, hold beside what is in stack_.
  std::uint64_t leanestHeap_ = 0;
  std::optional<std::size_t> printedWhenMemoryRanLow_;
  bool allocatedWhenLow_ = false;
  bool calledWhenLow_ = false;

  bool ended_ = false;
  Evaluation result_;
};

}  // namespace

Evaluation evaluate(const CheckedProgram& program, std::string_view input, StackProvider onFreshStack,
                    const EvaluationOptions& options) {
  return Evaluator(program, input, onFreshStack, options).run();
}

}  // namespace djc::reference
