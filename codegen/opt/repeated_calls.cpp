// Partial redundancy elimination for the calls of a pure recursion: one that stores nothing, makes no object, and
// neither reads nor prints. Such a method gives the same result for the same arguments, so a call need not be repeated.
//
//     if (left.height() < right.height())              l = left.height();  r = right.height()
//       { right.height() + 1 }                   =>    if (l < r) { r + 1 } else { l + 1 }
//     else { left.height() + 1 }
//
// If no call is repeated, the method is inlined into itself once, to see whether that shows any. In
// `fib(n - 1) + fib(n - 2)`, the first call begins by computing what the second asks for.
//
// The earlier call may lie on only some of the paths to the later one. So each set of equal calls gets two variables,
// for the result and for whether it is known yet, and simplify() then removes most tests of the second. No call is ever
// moved, so a run that fails or never ends does so just as before.
#include <map>

#include "codegen/opt/builder.h"
#include "codegen/opt/inline_call.h"
#include "codegen/opt/passes.h"
#include "codegen/opt/ssa.h"

namespace djc::opt {
namespace {

// The method may be copied for each of its calls, so it must be small.
constexpr std::uint32_t kLargestMethod = 120;
// A method whose frame outgrows the course's falls back to -O0, which would lose more than is gained. Each call, and
// above all each inlined one, adds values to the frame, and each result that is kept may add two words.
constexpr std::size_t kMostCalls = 4;
constexpr std::size_t kMostCallsInlined = 3;
constexpr std::size_t kMostResultsKept = 2;

// Gives two values one number if they are computed alike from the same values. Unlike numbering.h, it does not ask
// whether one dominates the other. In a pure method no field changes, so loads and calls are expressions too.
class ValueNumbers {
 public:
  ValueNumbers(const ir::Function& function, const ir::Flow& flow)
      : function_(function), numbers_(function.values.size()) {
    for (const ValueId id : function.values.ids()) numbers_[id] = id;
    for (const BlockId block : flow.order) {
      for (const ValueId id : function[block].code) {
        const ir::Instruction& value = function[id];
        if (value.isArithmetic() || value.isCall() || value.is(Opcode::Load) || value.is(Opcode::ClassOf)) {
          numbers_[id] = table_.try_emplace(expressionOf(value), id).first->second;
        }
      }
    }
  }

  // The number is the id of the first such value.
  ValueId of(ValueId id) const { return numbers_[id]; }

 private:
  // An opcode, its immediate or constant operand, and the numbers of its other operands.
  using Expression = std::tuple<Opcode, std::uint64_t, std::vector<ValueId>>;

  bool stepsByConstant(const ir::Instruction& value) const {
    return (value.is(Opcode::Add) || value.is(Opcode::Subtract)) && function_.isConstant(value.operands[1]);
  }

  // `n - 1 - 1` is `n - 2`, even though subtraction stops at 0.
  Expression expressionOfSteps(const ir::Instruction& last) const {
    std::uint64_t total = 0;
    ValueId start = ir::kNoValue;
    for (const ir::Instruction* step = &last; step->is(last.opcode) && stepsByConstant(*step);
         step = &function_[start]) {
      total += function_[step->operands[1]].immediate;
      start = step->operands[0];
    }
    return {last.opcode, total, {of(start)}};
  }

  Expression expressionOf(const ir::Instruction& value) const {
    if (stepsByConstant(value)) return expressionOfSteps(value);
    std::vector<ValueId> operands;
    for (const ValueId operand : value.operands) operands.push_back(of(operand));
    return {value.opcode, value.immediate, operands};
  }

  const ir::Function& function_;
  IdVector<ValueId, ValueId> numbers_;
  std::map<Expression, ValueId> table_;
};

using EqualCalls = std::vector<ValueId>;

// Whether some path makes two of the calls, none of which is in a loop.
bool isRepeated(const ir::Function& function, const ir::Flow& flow, const EqualCalls& calls) {
  IdVector<BlockId, bool> mayBeMade(function.blocks.size());
  for (const BlockId block : flow.order) {
    for (const ValueId call : calls) {
      if (function[call].block != block) continue;
      if (mayBeMade[block]) return true;
      mayBeMade[block] = true;
    }
    if (!mayBeMade[block]) continue;
    for (const BlockId successor : function[block].successors) mayBeMade[successor] = true;
  }
  return false;
}

// A call in a loop is left alone, since its arguments may differ from one round to the next.
std::vector<EqualCalls> findRepeatedCalls(const ir::Function& function) {
  const ir::Flow flow(function);
  const ValueNumbers numbers(function, flow);
  std::map<ValueId, EqualCalls> callsByNumber;
  for (const ValueId call : selfCallsIn(function)) {
    if (flow.loopOf(function[call].block) == ir::kNoLoop) callsByNumber[numbers.of(call)].push_back(call);
  }
  std::vector<EqualCalls> repeated;
  for (const auto& [number, calls] : callsByNumber) {
    if (repeated.size() < kMostResultsKept && isRepeated(function, flow, calls)) repeated.push_back(calls);
  }
  return repeated;
}

// Inlines the function's calls to itself, except those that have by then turned out to be repeated. If none does, the
// function is left as it was.
std::vector<EqualCalls> exposeRepeatedCalls(ir::Module& module, ir::Function& function) {
  const ir::Function original = function;
  std::vector<EqualCalls> repeated;
  for (const ValueId call : selfCallsIn(original)) {
    const auto hasCall = [&](const EqualCalls& calls) { return std::ranges::count(calls, call) > 0; };
    if (std::ranges::any_of(repeated, hasCall)) continue;
    inlineCall(module, function, call, original);
    repeated = findRepeatedCalls(function);
  }
  if (repeated.empty()) function = original;
  return repeated;
}

// The variables of one set of equal calls.
struct Memo {
  Word isKnown;
  Word result;
};

// Turns the call into `if (!isKnown) { result = call; isKnown = true; }; result`.
void callUnlessKnown(ir::Function& function, ValueId call, Memo memo) {
  const ir::Instruction original = function[call];
  const BlockId after = function.splitBlock(original.block, function[original.block].code.find(call));
  const BlockId unknown = function.addBlock();
  Builder builder(function, original.block, original.origin);
  const ValueId isKnown = builder.emit(Opcode::GetVariable, ir::Kind::Number, {}, memo.isKnown);
  builder.branch(Opcode::BranchEqual, isKnown, builder.number(0), unknown, after);
  builder.moveTo(unknown);
  builder.emit(Opcode::SetVariable, ir::Kind::None, {function.append(unknown, original)}, memo.result);
  builder.emit(Opcode::SetVariable, ir::Kind::None, {builder.number(1)}, memo.isKnown);
  builder.jump(after);
  function[call] = {.opcode = Opcode::GetVariable, .kind = original.kind, .immediate = memo.result, .block = after};
}

Word addVariable(ir::Function& function, ir::Kind kind) {
  const Word variable = function.variableCount++;
  const ValueId zero = function.constant(0, kind);
  function.prepend(ir::kEntry, {.opcode = Opcode::SetVariable, .immediate = variable, .operands = {zero}});
  return variable;
}

// A call that is skipped must not have been the one to run out of memory. The heap is the same at all of them, so it is
// enough that each takes as much stack as the most deeply inlined would.
void shareResult(ir::Function& function, const EqualCalls& calls) {
  Word fewestWords = 0;
  for (const ValueId call : calls) fewestWords = std::max(fewestWords, function[call].fewestWords);
  const Memo memo{addVariable(function, ir::Kind::Number), addVariable(function, function[calls[0]].kind)};
  for (const ValueId call : calls) {
    function[call].fewestWords = fewestWords;
    callUnlessKnown(function, call, memo);
  }
}

}  // namespace

bool removeRepeatedCalls(Context& context, ir::Function& function) {
  if (!context.effects.isPure(function.method) || function.size() > kLargestMethod) return false;
  const std::size_t callCount = selfCallsIn(function).size();
  if (callCount < 2 || callCount > kMostCalls) return false;
  std::vector<EqualCalls> repeated = findRepeatedCalls(function);
  if (repeated.empty() && callCount <= kMostCallsInlined) repeated = exposeRepeatedCalls(context.module, function);
  if (repeated.empty()) return false;
  for (const EqualCalls& calls : repeated) shareResult(function, calls);
  buildSsa(function);
  return true;
}

}  // namespace djc::opt
