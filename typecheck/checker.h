// Tree and symbol tables -> checked tree.
#pragma once

#include "lexer/edition.h"
#include "support/diagnostics.h"
#include "typecheck/checked_program.h"
#include "typecheck/declarations.h"

namespace djc {

// Finds every type and binding that it can, whatever errors the program has, syntax errors included.
CheckedProgram check(ast::Program tree, Declarations declarations, const Source& source, const Edition& edition,
                     Diagnostics& diagnostics);

}  // namespace djc
