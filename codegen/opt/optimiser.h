// The optimiser as a whole.
#pragma once

#include "codegen/ir/ir.h"

namespace djc::opt {

// Takes the functions as lowered, and leaves those that are still called. Plain ones keep their variables.
void optimise(ir::Module& module, bool verify);

}  // namespace djc::opt
