// Instruction selection: rewrites the IR in place until each instruction is one that DISM has.
#pragma once

#include "codegen/dism/frames/memory_map.h"
#include "codegen/ir/flow.h"

namespace djc::machine {

// A dispatch table starts at class 0 when that costs few entries. Null then has an entry of its own, and needs no
// check.
inline Word firstEntryOf(std::span<const ir::Run> runs) {
  constexpr Word kMostUnusedEntries = 16;
  return runs.front().classes.low <= kMostUnusedEntries ? 0 : runs.front().classes.low;
}

// With `hasStackPointer` false, the function runs with the stack empty and need not know where it ends.
void selectInstructions(const ir::Module& module, const MemoryMap& memory, bool hasStackPointer,
                        ir::Function& function);

// `0 < x` is the opposite of `x < 1`, which needs no register for the constant. But a loop that goes on while it holds
// would then need a jump as well.
void avoidZero(ir::Function& function, const ir::Flow& flow);

}  // namespace djc::machine
