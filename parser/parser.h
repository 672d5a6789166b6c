// Tokens -> tree. The grammar is in dj.y.
#pragma once

#include <optional>

#include "lexer/edition.h"
#include "parser/ast.h"
#include "support/diagnostics.h"

namespace djc {

// Nothing if there is a lexical or syntax error.
std::optional<ast::Program> parse(const Source& source, const Edition& edition, Diagnostics& diagnostics);

}  // namespace djc
