// The symbol tables as text, with the numbers that the course gives to types.
#pragma once

#include <string>

#include "lexer/edition.h"
#include "typecheck/declarations.h"

namespace djc {

// The program need not be well typed.
std::string toSymbolDump(const ast::Program& tree, const Declarations& declarations, const Edition& edition);

}  // namespace djc
