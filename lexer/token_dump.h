// The course's token dump: `MAIN LBRACE NATLITERAL(0) SEMICOLON RBRACE ENDOFFILE`.
#pragma once

#include <optional>
#include <string>

#include "lexer/edition.h"
#include "lexer/token.h"
#include "support/diagnostics.h"

namespace djc {

// One token as the dump spells it. It must not be Illegal.
std::string toDumpText(const Token& token, const Source& source);

// Nothing if there is a lexical error.
std::optional<std::string> toTokenDump(const Source& source, const Edition& edition, Diagnostics& diagnostics);

}  // namespace djc
