// Devirtualisation by a switch on the class, for a recursion that goes through a dispatch.
//
// In a list whose empty case is an object, `rest.length()` is a dispatch, though all but one of the calls reach the
// same method. A switch with a direct call in each case shows the other passes a method that calls itself, which they
// can turn into a loop or inline into itself:
//
//     Cons.length:                                 Cons.length:
//         v2 = class-of p1                             v2 = class-of p1
//         v3 = dispatch List.length p1, v2     =>      switch List.length v2 -> b1 b2
//                                                  b1: v3 = call List.length p1
//                                                  b2: v4 = call Cons.length p1
//
// With several recursive versions, as in a tree of expressions, the switch would only add a jump to each call.
#include <algorithm>

#include "codegen/opt/inline_call.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// Each call gets a table and calls of its own, so only small families are expanded. These allow a recursive case and a
// few base cases.
constexpr std::size_t kMostCases = 4;
constexpr std::uint32_t kMostClasses = 8;

bool isWorthExpanding(const Context& context, const ir::Instruction& dispatch) {
  const ir::Component& recursion = context.graph.components[context.graph.calledBy(dispatch)];
  if (!recursion.isRecursive) return false;
  const std::span<const ir::Run> runs = context.module.hierarchy.runsOf(dispatch.method());
  if (runs.size() > kMostCases || runs.back().classes.high - runs.front().classes.low >= kMostClasses) return false;
  const auto recurses = [&](const ir::Run& run) {
    return context.graph.componentOf(run.target) == context.graph.calledBy(dispatch);
  };
  return std::ranges::count_if(runs, recurses) == 1;
}

}  // namespace

Methods expandRecursiveDispatches(Context& context) {
  Methods changed;
  for (ir::Function& function : context.module.functions) {
    if (!function.exists() || function.unoptimised) continue;
    std::vector<ValueId> calls = callsIn(function);
    std::erase_if(calls, [&](ValueId call) {
      return !function[call].is(Opcode::Dispatch) || !isWorthExpanding(context, function[call]);
    });
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) expandDispatch(context.module, function, *call);
    if (!calls.empty()) changed.push_back(function.method);
  }
  if (changed.empty()) return changed;
  // The recursions are now direct, and a version that no expanded dispatch can meet is no longer called.
  removeUnusedMethods(context);
  context.effects = Effects(context.module, context.graph);
  std::erase_if(changed, [&](MethodId method) { return !context.module.functions[method].exists(); });
  return changed;
}

}  // namespace djc::opt
