// Global register allocation: from selected IR to machine code.
#pragma once

#include "codegen/dism/context.h"

namespace djc::machine {

// Where a value first stands in a register.
struct Definition {
  std::uint32_t index = 0;  // Of the machine instruction that follows, in the value's block.
  Register reg = kNoRegister;
};

// The result's slots and frame are still to be laid out. Its order is that of the flow, with the edges' new blocks.
// For an optimised function, it also fills in `definitions`.
Function allocateRegisters(const Context& context, IdVector<ValueId, Definition>& definitions);

}  // namespace djc::machine
