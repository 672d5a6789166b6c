// Orders a function's blocks so that few jumps are executed.
#pragma once

#include "codegen/dism/machine.h"

namespace djc::machine {

// `calls` is a guess at how often the function is called in a run, which says how much code a saved jump is worth.
void layOutBlocks(Function& function, float calls);

}  // namespace djc::machine
