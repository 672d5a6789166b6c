// Tree and symbol tables -> checked tree.
#pragma once

#include <optional>

#include "lexer/edition.h"
#include "support/diagnostics.h"
#include "typecheck/checked_program.h"
#include "typecheck/declarations.h"

namespace djc {

// Nothing if there is an error.
std::optional<CheckedProgram> check(ast::Program tree, Declarations declarations, const Source& source,
                                    const Edition& edition, Diagnostics& diagnostics);

}  // namespace djc
