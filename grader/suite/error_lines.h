// The lines that a compiler may name when it rejects a program: all those that a person would accept.
#pragma once

#include <cstdint>
#include <set>

#include "lexer/edition.h"
#include "support/diagnostics.h"
#include "support/source.h"

namespace djc::grader {

// `diagnostics` are the reference's, and not empty. Call this inside runOnLargeStack.
std::set<std::uint32_t> acceptableLines(const Source& source, const Edition& edition, const Diagnostics& diagnostics);

}  // namespace djc::grader
