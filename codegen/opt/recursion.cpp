// Recursion unrolling (Rugina and Rinard, "Recursion Unrolling for Divide and Conquer Programs"): inlines a recursive
// function into itself, so that one real call and one frame serve several levels.
//
//     show(n):  if (n == 0) return 0            show(n):  if (n == 0) return 0
//               return print(show(n - 1))   =>            r = if (n - 1 == 0) 0 else print(show(n - 2))
//                                                         return print(r)
//
// About half the calls of a tree recursion are to its base case. So where the function begins by testing for that, the
// deepest level inlines just the test, and calls only if there is real work to do.
#include "codegen/ir/frequency.h"
#include "codegen/opt/inline_call.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// Enough for a few levels of a small method with two calls. Each further level doubles the code and saves half as much.
constexpr std::uint32_t kLargestResult = 110;
// With one call a level, ten levels already save nine calls in ten.
constexpr int kMostLevels = 10;
// A base case is copied to every remaining call, so it must be no larger than the code around a call.
constexpr std::uint32_t kLargestBaseCase = 8;
// Inlining the base case takes time for the whole function at each call, which for thousands would be quadratic.
constexpr std::size_t kMostCalls = 32;
// A call takes about eight steps. If the method takes more than this for each, there is under a tenth to gain.
constexpr float kMostStepsPerCall = 80;

bool isTailCall(const ir::Function& function, ValueId call) {
  const ir::Code& code = function[function[call].block].code;
  return code[code.size() - 2] == call && function[code.back()].is(Opcode::Return);
}

Word largestFewestWords(const ir::Function& function) {
  Word words = 0;
  for (const ValueId call : callsIn(function)) words = std::max(words, function[call].fewestWords);
  return words;
}

bool isMostlyCalls(const ir::Function& function, const std::vector<ValueId>& calls) {
  const ir::Flow flow(function);
  const ir::Frequencies frequencies(function, flow);
  float steps = 0;
  float callCount = 0;
  for (const BlockId block : flow.order) steps += frequencies[block] * static_cast<float>(function.size(block));
  for (const ValueId call : calls) callCount += frequencies[function[call].block];
  return steps < kMostStepsPerCall * std::max(callCount, 1.0F);
}

// A parameter that the function never reads can be anything, and is given as 0.
ir::Operands parametersOf(ir::Function& function, const MethodInfo& method) {
  ir::Operands parameters;
  for (Word index = 0; index < function.parameterCount; ++index) {
    const bool isAccumulator = index > method.parameterCount;
    parameters.add(function.constant(0, isAccumulator ? ir::Kind::Number : ir::kindOfVariable(method, index)));
  }
  for (const ValueId id : function[ir::kEntry].code) {
    if (function[id].is(Opcode::Parameter)) parameters[function[id].immediate] = id;
  }
  return parameters;
}

// The function with all but its base case replaced by a call to the whole, if running its first block twice is
// harmless.
std::optional<ir::Function> baseCaseOf(const ir::Function& function, const ir::Module& module) {
  const ir::Block& entry = function[ir::kEntry];
  const auto isRepeatable = [&](ValueId id) {
    return !infoOf(function[id].opcode).hasEffect || function[id].is(Opcode::CheckNull) || function[id].isBranch();
  };
  if (!std::ranges::all_of(entry.code, isRepeatable)) return std::nullopt;
  const auto isBaseCase = [&](BlockId block) {
    return function.terminator(block).is(Opcode::Return) &&
           function.size(ir::kEntry) + function.size(block) <= kLargestBaseCase &&
           std::ranges::none_of(function[block].code, [&](ValueId id) { return function[id].isCall(); });
  };
  if (isBaseCase(entry.successors[0]) == isBaseCase(entry.successors[1])) return std::nullopt;

  ir::Function guard = function;
  const BlockId rest = guard.splitEdge(ir::kEntry, entry.successors[isBaseCase(entry.successors[0]) ? 1 : 0]);
  guard.removeSuccessors(rest);
  guard[rest].code = {};
  const MethodInfo& method = module.symbols.methods[function.method];
  ir::Operands arguments = parametersOf(guard, method);
  const ValueId result = guard.append(rest, {.opcode = Opcode::Call,
                                             .kind = ir::kindOf(method.result),
                                             .immediate = indexOf(function.method),
                                             .operands = std::move(arguments)});
  guard.append(rest, {.opcode = Opcode::Return, .operands = {result}});
  tidy(guard);
  return guard;
}

}  // namespace

bool inlineRecursion(Context& context, ir::Function& function) {
  ir::Module& module = context.module;
  std::vector<ValueId> calls = selfCallsIn(function);
  if (calls.empty() || calls.size() > kMostCalls || !isMostlyCalls(function, calls)) return false;
  const ir::Function original = function;
  bool changed = false;
  std::size_t size = original.size();
  for (int level = 0; level < kMostLevels && !calls.empty(); ++level) {
    if (largestFewestWords(function) + largestFewestWords(original) > ir::kMostFewestWords) break;
    const std::size_t growth = original.size() - ir::kSizeOfCall;
    const auto fits = [&] { return size + calls.size() * growth <= context.scaled(kLargestResult); };
    // A tail call is the best to inline, as nothing has to be kept until it returns.
    if (!fits()) std::erase_if(calls, [&](ValueId call) { return !isTailCall(function, call); });
    if (calls.empty() || !fits()) break;
    size += calls.size() * growth;
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) inlineCall(module, function, *call, original);
    calls = selfCallsIn(function);
    changed = true;
  }
  calls = selfCallsIn(function);
  const std::optional<ir::Function> guard = baseCaseOf(original, module);
  if (!guard) return changed;
  for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
    // The call that is left is the one that was there, as far as a backtrace goes.
    const Origin origin = function[*call].origin;
    const ValueId remaining = inlineCall(module, function, *call, *guard).back();
    function[remaining].origin = origin;
  }
  return true;
}

}  // namespace djc::opt
