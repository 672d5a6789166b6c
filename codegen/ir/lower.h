// Lowering: from the checked tree to the IR.
#pragma once

#include "codegen/ir/ir.h"

namespace djc::ir {

// Makes a function for each method that `main` can reach, and notes which are to stay plain.
Module lower(const CheckedProgram& checked, const IdVector<MethodId, bool>& plain);

}  // namespace djc::ir
