// The mechanics of inlining. inliner.cpp and recursion.cpp decide where.
#pragma once

#include "codegen/opt/effects.h"

namespace djc::opt {

// Replaces a call with a copy of `callee`, which must be another object than `caller`. Adds the calls in the copy to
// `calls`, in order. The call's block is split, so take the calls of one block from last to first.
void inlineCall(ir::Module& module, ir::Function& caller, ValueId call, const ir::Function& callee,
                std::vector<ValueId>& calls);

// The runs of classes that a dispatch can meet.
std::span<const ir::Run> casesOf(const ir::Module& module, const ir::Instruction& dispatch);

// Replaces a dispatch with a switch on the class and a direct call in each case, and adds those to `calls`.
void expandDispatch(const ir::Module& module, ir::Function& function, ValueId dispatch, std::vector<ValueId>& calls);

// The function's calls and dispatches, those of each block in order.
std::vector<ValueId> callsIn(const ir::Function& function);

}  // namespace djc::opt
