// The mechanics of inlining. inliner.cpp and recursion.cpp decide where.
#pragma once

#include "codegen/opt/effects.h"

namespace djc::opt {

// Replaces a call with a copy of `callee`, which must be another object than `caller`. Returns the calls in the copy,
// in order. The call's block is split, so take the calls of one block from last to first.
std::vector<ValueId> inlineCall(ir::Module& module, ir::Function& caller, ValueId call, const ir::Function& callee);

// The runs of classes that a dispatch can meet.
std::span<const ir::Run> casesOf(const ir::Module& module, const ir::Instruction& dispatch);

// Replaces a dispatch with a switch on the class and a direct call in each case, and returns those.
std::vector<ValueId> expandDispatch(const ir::Module& module, ir::Function& function, ValueId dispatch);

// The function's calls and dispatches, those of each block in order.
std::vector<ValueId> callsIn(const ir::Function& function);
// Those of them that are direct calls to the function itself.
std::vector<ValueId> selfCallsIn(const ir::Function& function);

}  // namespace djc::opt
