// Rewrites a valid program so that it no longer has some traits.
#pragma once

#include <optional>
#include <string>

#include "grader/hunt/traits.h"
#include "reference/generator/random.h"

namespace djc::grader {

// The result is well typed, but need not mean the same, and may not end. There is none if the rewriting does not
// succeed. Call this inside runOnLargeStack.
std::optional<std::string> rewriteWithout(const Traits& unwanted, std::string source, const Edition& edition,
                                          reference::Random& random);

}  // namespace djc::grader
