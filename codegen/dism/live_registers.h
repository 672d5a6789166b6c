// Which registers are live where, in machine code.
#pragma once

#include "codegen/dism/context.h"

namespace djc::machine {

// The registers that hold a call's arguments or a return's result by convention, and so are not among its fields.
RegisterSet conventionalReadsOf(const Context& context, const Instruction& instruction);

// Removes the loads and constants that the allocator fetched in vain, and sets Instruction::liveAfter on what stays.
// Returns the allocatable registers that are live into each block.
IdVector<BlockId, RegisterSet> findLiveRegisters(const Context& context, Function& function);

}  // namespace djc::machine
