// Inlines a recursive function into itself, so that one real call and one frame serve several levels.
//
// About half the calls of a tree recursion are to its base case. So where the function begins by testing for that, the
// deepest level inlines just the test, and calls only if there is real work to do.
#include "codegen/ir/frequency.h"
#include "codegen/opt/inline_call.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

constexpr std::uint32_t kLargestBaseCase = 8;
constexpr int kMostLevels = 10;
constexpr float kMostStepsPerCall = 80;

std::vector<ValueId> selfCallsIn(const ir::Function& function) {
  std::vector<ValueId> calls = callsIn(function);
  std::erase_if(calls, [&](ValueId id) { return !function.callsItself(id); });
  return calls;
}

// A method that does much work between its calls has little to gain.
bool isMostlyCalls(const ir::Function& function, const std::vector<ValueId>& calls) {
  const ir::Flow flow(function);
  const ir::Frequencies frequencies(function, flow);
  float steps = 0;
  float callCount = 0;
  for (const BlockId block : flow.order) steps += frequencies[block] * static_cast<float>(function.size(block));
  for (const ValueId call : calls) callCount += frequencies[function[call].block];
  return steps < kMostStepsPerCall * std::max(callCount, 1.0F);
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
  ir::Operands arguments;
  // A parameter that the function never reads can be anything.
  const MethodInfo& method = module.symbols.methods[function.method];
  for (Word index = 0; index < function.parameterCount; ++index) {
    arguments.add(
        guard.constant(0, index > method.parameterCount ? ir::Kind::Number : ir::kindOfVariable(method, index)));
  }
  for (const ValueId id : entry.code) {
    if (function[id].is(Opcode::Parameter)) arguments[function[id].immediate] = id;
  }
  const ValueId result = guard.append(rest, {.opcode = Opcode::Call,
                                             .kind = ir::kindOf(method.result),
                                             .immediate = indexOf(function.method),
                                             .operands = std::move(arguments)});
  guard.append(rest, {.opcode = Opcode::Return, .operands = {result}});
  tidy(guard);
  return guard;
}

}  // namespace

bool inlineRecursion(ir::Module& module, ir::Function& function, std::uint32_t budget) {
  std::vector<ValueId> calls = selfCallsIn(function);
  if (calls.empty() || !isMostlyCalls(function, calls)) return false;
  const ir::Function original = function;
  bool changed = false;
  std::size_t size = original.size();
  for (int level = 0; level < kMostLevels && !calls.empty(); ++level) {
    size += calls.size() * (original.size() - ir::kSizeOfCall);
    if (size > budget) break;
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) inlineCall(module, function, *call, original);
    calls = selfCallsIn(function);
    changed = true;
  }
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
