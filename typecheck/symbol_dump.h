// The symbol tables as text, with the numbers that the course gives to types.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "lexer/edition.h"
#include "typecheck/declarations.h"

namespace djc {

// Takes a line of the dump, without its line break, and the name that it declares.
using SymbolVisitor = std::function<void(std::string_view line, Span name)>;

// The program need not be well typed.
void walkSymbolDump(const ast::Program& tree, const Declarations& declarations, const Edition& edition,
                    const SymbolVisitor& visit);
std::string toSymbolDump(const ast::Program& tree, const Declarations& declarations, const Edition& edition);

}  // namespace djc
