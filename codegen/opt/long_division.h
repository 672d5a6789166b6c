// Division, which DISM does not have, as a few loops of IR.
#pragma once

#include "codegen/opt/builder.h"

namespace djc::opt {

// Writes code for how many strides stop short of a distance: the largest k with k * stride < distance, or 0 if there is
// none. A stride of 0 counts as 1. The code takes under 400 steps.
ValueId emitStridesWithin(Builder& builder, ValueId distance, ValueId stride);

}  // namespace djc::opt
