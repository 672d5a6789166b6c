// Checks the rules that every pass may assume and must keep.
#pragma once

#include <string_view>

#include "codegen/ir/ir.h"

namespace djc::ir {

// Throws std::logic_error, naming the pass and showing the function, if a rule is broken.
void verify(const Module& module, const Function& function, std::string_view pass);

}  // namespace djc::ir
