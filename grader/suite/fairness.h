// The course's definition of DJ leaves some points open, and djc settles them in its own way (docs/language.md marks
// them "ours"). No other compiler is blamed for settling one differently.
//
// Each function gives the reason why a case is unfair, or the empty string.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lexer/edition.h"
#include "runtime/program.h"
#include "support/diagnostics.h"
#include "support/source.h"

namespace djc::grader {

// A compiler may take twice the words of the course's layout for its objects and frames, and still be right.
constexpr std::uint64_t kFairMemory = dism::kMemorySize / 2;

std::string unfairnessOfText(std::string_view text);

// Call this inside runOnLargeStack.
std::string unfairnessOfRejection(const Source& source, const Edition& edition, const Diagnostics& diagnostics);

}  // namespace djc::grader
