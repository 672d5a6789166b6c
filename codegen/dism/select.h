// Instruction selection: rewrites the IR in place until each instruction is one that DISM has.
#pragma once

#include "codegen/dism/frames/memory_map.h"
#include "codegen/ir/flow.h"

namespace djc::machine {

// With `hasStackPointer` false, the function runs with the stack empty and need not know where it ends.
void selectInstructions(const ir::Module& module, const MemoryMap& memory, bool hasStackPointer,
                        ir::Function& function);

// Rewrites `0 < x` as its opposite `x < 1`, which needs no register for the constant.
void reverseZeroTests(ir::Function& function, const ir::Flow& flow);

}  // namespace djc::machine
