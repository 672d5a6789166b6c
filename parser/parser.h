// Tokens -> tree. The grammar is in dj.y.
#pragma once

#include "lexer/edition.h"
#include "parser/ast.h"
#include "support/diagnostics.h"

namespace djc {

// After an error the tree holds what was parsed, which may stop short of the end of the file.
ast::Program parse(const Source& source, const Edition& edition, Diagnostics& diagnostics);

// The fullest tree that can be made of a program that has syntax errors. It reports none, so it is free to guess
// where braces are missing, and to go on past any number of errors.
ast::Program salvage(const Source& source, const Edition& edition);

}  // namespace djc
