// The optimiser's passes. optimiser.cpp lists them in order, and each one's own file shows it at work.
//
// Unless it says otherwise, a pass takes tidy code in SSA form, and may leave copies, dead code and unreachable blocks
// for tidy() to clear away. A pass over one function returns whether it changed anything. A pass over the whole program
// returns the methods that it changed. A pass over loops is also given the function's flow, which describes the graph
// as the pass found it.
#pragma once

#include <vector>

#include "codegen/opt/context.h"

namespace djc::opt {

using Methods = std::vector<MethodId>;

// tidy.cpp. Leaves no copy, unused value, phi that chooses nothing, unreachable block, or block that only passes
// control on.
void tidy(ir::Function& function);
// Replaces a phi whose operands, but for itself, are all one value.
bool removeIfTrivial(ir::Function& function, ValueId phi);

// compact.cpp. Gives new ids to the values and blocks, without gaps. The code stays the same, so it returns false.
bool compact(Context& context, ir::Function& function);

// wide_joins.cpp. Leaves no block with more predecessors than this, which is more than a person would write. tidy()
// calls it.
constexpr std::uint32_t kMostPredecessors = 64;
void splitWideJoins(ir::Function& function);

// static_objects.cpp. Gives a fixed address to each object that is made at most once. It does not need SSA form.
Methods makeStaticObjects(Context& context);

// ssa.cpp. Takes a function as lowered. If its phis would be out of all proportion to it, it stays unoptimised.
bool convertToSsa(Context& context, ir::Function& function);

// recursive_dispatch.cpp. Turns the dispatches of a simple recursion into switches with direct calls.
Methods expandRecursiveDispatches(Context& context);

// repeated_calls.cpp. Lets a pure recursion use the result of a call again, in place of making the same call twice.
bool removeRepeatedCalls(Context& context, ir::Function& function);

// accumulate.cpp. Gives recursive methods a parameter for their running total, where that makes a tail call.
// It finds such methods only once returns are split.
Methods addAccumulators(Context& context);

// inliner.cpp. The first chooses the methods that will move into their only caller. The second inlines those, and the
// offered methods that are worth copying. The third offers a function, which must by then be optimised, to its callers.
Methods planInlining(Context& context);
bool inlineCalls(Context& context, ir::Function& function);
bool offerForInlining(Context& context, ir::Function& function);

// simplify.cpp. Folds constants, numbers values, and removes the loads, stores, checks and branches whose outcome is
// known.
bool simplify(Context& context, ir::Function& function);

// split_returns.cpp. Gives each path its own return, in place of a jump to a shared one.
bool splitReturns(Context& context, ir::Function& function);

// tail_calls.cpp. Turns a function's tail calls to itself into a loop. It finds them only once returns are split.
bool loopTailCalls(Context& context, ir::Function& function);

// recursion.cpp. Inlines a function into itself, for as many levels as its budget allows.
bool inlineRecursion(Context& context, ir::Function& function);

// unused_data.cpp. The first removes the methods that are no longer called. The second, which needs the first, removes
// the parameters, results and stores to fields that nothing in the whole program depends on.
Methods removeUnusedMethods(Context& context);
Methods removeUnusedData(Context& context);

// arguments.cpp. Passes on to each method what is true of an argument at all its calls.
Methods propagateArguments(Context& context);

// promote_fields.cpp. The last two keep fields at fixed addresses in variables: throughout the owner that the first has
// found, or else within loops.
Methods findFieldOwners(Context& context);
bool promoteOwnedFields(Context& context, ir::Function& function);
bool promoteFieldsInLoops(Context& context, ir::Function& function, const ir::Flow& flow);

// hoist.cpp. Moves what does not change in a loop out of it. It may run only once on a function, as it must know which
// loads it has moved above their checks.
bool hoistInvariants(Context& context, ir::Function& function, const ir::Flow& flow);

// lagging.cpp. Takes the next value of an induction variable from another that is one step ahead of it.
bool removeLaggingSteps(Context& context, ir::Function& function, const ir::Flow& flow);

// peel.cpp. Gives the first round of a small loop code of its own, where that makes the other rounds cheaper.
bool peelLoops(Context& context, ir::Function& function, const ir::Flow& flow);

// counting_loops.cpp. The first replaces a loop that counts in ones, and has no `if`, by its result. The second lets
// any other loop that only counts skip to its last rounds.
bool replaceCountingLoops(Context& context, ir::Function& function, const ir::Flow& flow);
bool fastForwardLoops(Context& context, ir::Function& function, const ir::Flow& flow);

// unroll.cpp. Unrolls the small loops that would otherwise copy a value or count their depth each time round.
bool unrollLoops(Context& context, ir::Function& function, const ir::Flow& flow);

// invert.cpp. Moves the test of a loop to its end, and puts a copy of it before the loop.
bool invertLoops(Context& context, ir::Function& function, const ir::Flow& flow);

// dead_stores.cpp. Removes a store when its block overwrites the field before anything can read it.
bool removeDeadStores(Context& context, ir::Function& function);

}  // namespace djc::opt
