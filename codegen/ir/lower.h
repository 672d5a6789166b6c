// Lowering: from the checked tree to the IR.
#pragma once

#include "codegen/fallbacks.h"
#include "codegen/ir/ir.h"

namespace djc::ir {

// Makes a function for each method that `main` can reach, and notes which are to stay unoptimised.
Module lower(const CheckedProgram& checked, const Fallbacks& fallbacks);

}  // namespace djc::ir
