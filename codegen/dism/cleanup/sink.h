// Moves instructions later, to where their results are really needed.
#pragma once

#include "codegen/dism/machine.h"

namespace djc::machine {

// Needs frames to be laid out. It touches only what writes one of the `allocatable` registers, and begins by removing
// dead code.
void sink(Function& function, RegisterSet allocatable);

}  // namespace djc::machine
