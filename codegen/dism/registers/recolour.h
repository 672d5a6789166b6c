// Polishes what the register allocator wrote, without changing what is in registers and what is in memory.
#pragma once

#include "codegen/dism/context.h"

namespace djc::machine {

// Removes loads and constants that are never used, and renames registers so that copies disappear.
void recolour(const Context& context, Function& function);

}  // namespace djc::machine
