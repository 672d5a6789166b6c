// Turns a syntax tree back into DJ, laid out for reading and with only the parentheses that it needs.
#pragma once

#include <string>

#include "lexer/edition.h"
#include "parser/ast.h"

namespace djc::reference {

std::string toSource(const ast::Program& program, Precedence precedence);

}  // namespace djc::reference
