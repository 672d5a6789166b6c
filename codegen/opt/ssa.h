// Puts a function back into SSA form, for the passes that bring in variables or copy code.
#pragma once

#include "codegen/ir/ir.h"

namespace djc::opt {

constexpr ir::Word kNoVariable = ~0U;

// Replaces gets and sets with phis. Every path to a get must pass a set of its variable.
void buildSsa(ir::Function& function);

// The same for values that share a variable: each counts as a set of it, and each use of one as a get.
void repairSsa(ir::Function& function, IdVector<ir::ValueId, ir::Word> variableOf);

}  // namespace djc::opt
