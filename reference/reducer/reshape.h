// Reductions that must change several places of a program at once.
#pragma once

#include <functional>

#include "parser/ast.h"

namespace djc::reference {

// Offers changed copies of a freshly parsed program until `accept` takes one. A copy need not be well typed.
void reshape(const ast::Program& program, const std::function<bool(const ast::Program&)>& accept);

}  // namespace djc::reference
