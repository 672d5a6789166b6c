// The tree as text in the course's format, and as a Graphviz picture.
#pragma once

#include <optional>
#include <string>

#include "lexer/edition.h"
#include "parser/ast.h"
#include "support/diagnostics.h"

namespace djc {

// The indent makes the dump of a deep tree grow as the square of its depth. One of over 1 GB is an error.
std::optional<std::string> toTreeDump(const ast::Program& tree, const Source& source, const Edition& edition,
                                      Diagnostics& diagnostics);

std::string toTreeDot(const ast::Program& tree, const Edition& edition);

}  // namespace djc
