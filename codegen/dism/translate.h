// The machine-specific half of the back end: from the IR of a whole program to DISM.
#pragma once

#include <optional>

#include "codegen/compiled_program.h"
#include "codegen/ir/ir.h"

namespace djc::machine {

// What an attempt found that the program cannot do without. Nearly all programs need neither.
struct Concessions {
  // The fixed slots ran out, so even code outside recursion keeps a stack pointer.
  bool everywhereUsesStack = false;
  // Methods whose optimised frames would break the memory rules, or that have too many values live at once.
  IdVector<MethodId, bool> plain;
};

// Uses up the module. Returns nothing if it had to add to the concessions; the caller then tries again.
std::optional<CompiledProgram> translate(ir::Module& module, Concessions& concessions, bool branchOnGreater);

}  // namespace djc::machine
