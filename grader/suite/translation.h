// Carries a case over to another edition.
#pragma once

#include <optional>
#include <string>

#include "grader/suite/case.h"

namespace djc::grader {

// Rewrites the case for the edition of `flags`. If that cannot be done, it says why and leaves the case as it was.
// Call this inside runOnLargeStack.
std::string translateCase(Case& one, const EditionOptions& flags);

// An edition in which the program is valid: the default one if it can be. Call this inside runOnLargeStack.
std::optional<Edition> editionThatAccepts(const Case& one);

}  // namespace djc::grader
