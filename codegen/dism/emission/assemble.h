// Joins the functions into one DISM program, with its start-up code, dispatch tables, halts and debug information.
#pragma once

#include "codegen/compiled_program.h"
#include "codegen/dism/frames/memory_map.h"

namespace djc::machine {

// With `startsStack`, `main` expects the stack pointer to be set.
CompiledProgram assemble(const ir::Module& module, const MemoryMap& memory,
                         const IdVector<MethodId, Function>& functions, bool startsStack, bool branchOnGreater);

}  // namespace djc::machine
