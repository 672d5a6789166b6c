// A program at each stage of the compiler, as rows that remember the source they came from. The explorer and the
// playground show them side by side.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "codegen/codegen.h"
#include "lexer/edition.h"

namespace djc::editor {

// An array with a listing for each id, in the form that web/panes/listing.js describes. The ids are `source`, `tokens`,
// `tree`, `symbols`, `stack`, `ir`, `optimised`, `passes` and `dism`; any other throws std::invalid_argument.
//
// The source may have errors, and the stages that they rule out are then marked as blocked. The options are those of
// `passes` and `dism`. Call this on a large stack, like the pipeline.
nlohmann::json describeListings(const Source& source, const Edition& edition, const CodegenOptions& options,
                                std::span<const std::string> ids);

}  // namespace djc::editor
