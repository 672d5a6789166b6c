// Puts the likelier test of a three-way comparison first.
#pragma once

#include "codegen/dism/machine.h"

namespace djc::machine {

void reorderComparisons(Function& function);

}  // namespace djc::machine
