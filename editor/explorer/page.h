// `djc --emit=html`: one self-contained page that shows a program at every stage.
#pragma once

#include <string>

#include "codegen/codegen.h"
#include "lexer/edition.h"

namespace djc::editor {

// The options are those of the DISM; the IR is shown both before and after the optimiser.
std::string toExplorerPage(const Source& source, const Edition& edition, const CodegenOptions& options);

// The same for --layout=course, which has no IR.
std::string toCourseExplorerPage(const Source& source, const Edition& edition);

}  // namespace djc::editor
