// The optimiser's passes, a file each. optimiser.cpp says in what order they run.
//
// Unless it says otherwise, a pass takes a tidy function in SSA form, and may leave copies, dead code and unreachable
// blocks for tidy() to clear away. A pass that returns a bool says whether it changed anything.
#pragma once

#include "codegen/opt/effects.h"

namespace djc::opt {

// Leaves no copy, unused value, phi that chooses nothing, unreachable block, or block that only passes control on.
void tidy(ir::Function& function);

// Replaces a phi whose operands, but for itself, are all one value.
bool removeIfTrivial(ir::Function& function, ValueId phi);

struct Simplified {
  bool learnt = false;         // Paths were separated or a loop was understood, so another walk may find more.
  bool devirtualised = false;  // A dispatch became a call, which may now be inlined.
};

// Folds constants, numbers values, and removes the loads, stores, checks and branches whose outcome is known.
Simplified simplify(const ir::Module& module, const Effects& effects, ir::Function& function);

// Gives each path its own return, in place of a jump to a shared one.
bool splitReturns(ir::Function& function);

// Gives recursive methods a parameter for their running total, where that makes a tail call. Returns them.
std::vector<MethodId> addAccumulators(ir::Module& module, const ir::CallGraph& graph);

// Turns calls to itself that are followed by a return into a loop. Needs split returns.
bool loopTailCalls(ir::Module& module, ir::Function& function);

// Inlines a function into itself for as many levels as fit in `budget` instructions.
bool inlineRecursion(ir::Module& module, ir::Function& function, std::uint32_t budget);

// Gives a fixed address to each object that is made at most once.
void makeStaticObjects(ir::Module& module, const IdVector<MethodId, bool>& runsOnce);

// Passes on to each method what is true of an argument at all its calls. Returns the methods that learnt something.
IdVector<MethodId, bool> propagateArguments(ir::Module& module, const ir::CallGraph& graph);

// Removes the parameters, results and stores to fields that nothing in the whole program depends on.
void removeUnusedData(ir::Module& module, const ir::CallGraph& graph);

// For each field at a fixed address that only one function touches, and that function runs once: the function.
using FieldOwners = IdVector<FieldId, std::optional<MethodId>>;
FieldOwners findFieldOwners(const ir::Module& module, const IdVector<MethodId, bool>& runsOnce);

// Keeps fields at fixed addresses in variables: throughout their owner, or else within loops.
bool promoteFields(const ir::Module& module, const Effects& effects, const FieldOwners& owners, ir::Function& function);

// Moves what does not change in a loop out of it. It may run only once on a function, as it must know which loads it
// has moved above their checks.
bool hoistInvariants(const ir::Module& module, const Effects& effects, ir::Function& function);

// Copies the first round of the innermost loops, of at most `largest` instructions, that repeat a null check.
bool peelLoops(ir::Function& function, std::uint32_t largest);

// Doubles the innermost loops, of at most `largest` instructions, that would otherwise copy or count each time round.
bool unrollLoops(ir::Function& function, std::uint32_t largest);

// Removes a store when its block overwrites the field before anything can read it.
bool removeDeadStores(const Effects& effects, ir::Function& function);

}  // namespace djc::opt
