// Global register allocation: from selected IR to machine code.
#pragma once

#include "codegen/dism/context.h"

namespace djc::machine {

// The result's slots and frame are still to be laid out. Its order is that of the flow, with the edges' new blocks.
Function allocateRegisters(const Context& context);

}  // namespace djc::machine
