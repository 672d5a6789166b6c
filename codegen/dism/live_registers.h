// Which registers are live where in machine code, and the removal of what writes a register that is not.
#pragma once

#include "codegen/dism/machine.h"

namespace djc::machine {

using Predecessors = IdVector<BlockId, ir::SmallVector<BlockId>>;

Predecessors findPredecessors(const Function& function);

// Takes the blocks that no path reaches out of the order.
void dropUnreachable(Function& function);

// Sets Instruction::liveAfter, and returns the registers that are live into each block. Only the `tracked` registers
// are counted: the others are reserved, and taken to be live everywhere.
IdVector<BlockId, RegisterSet> findLiveRegisters(Function& function, RegisterSet tracked);

// Removes the instructions whose results are never read. Returns what findLiveRegisters() does.
IdVector<BlockId, RegisterSet> removeDeadCode(Function& function, RegisterSet tracked);

}  // namespace djc::machine
