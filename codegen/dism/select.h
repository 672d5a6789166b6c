// Instruction selection: rewrites the IR in place until each instruction is one that DISM has.
#pragma once

#include "codegen/dism/memory_map.h"

namespace djc::machine {

// A dispatch table starts at class 0 when that costs few entries. Null then has an entry of its own, and needs no
// check.
inline bool tableCoversNull(std::span<const ir::Run> runs) {
  constexpr Word kMostUnusedEntries = 16;
  return runs.front().classes.low <= kMostUnusedEntries;
}

// With `hasStackPointer` false, the function runs with the stack empty and need not know where it ends.
void selectInstructions(const ir::Module& module, const MemoryMap& memory, bool hasStackPointer,
                        ir::Function& function);

}  // namespace djc::machine
