// Removes the work that register allocation and tail duplication have made redundant.
#pragma once

#include "codegen/dism/machine.h"

namespace djc::machine {

// Needs frames to be laid out. It keeps the order of the blocks, and leaves dead code behind.
void propagate(Function& function, bool hasStackPointer);

}  // namespace djc::machine
