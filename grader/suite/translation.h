// Carries a case over to another edition.
#pragma once

#include <string>

#include "grader/suite/case.h"

namespace djc::grader {

// Rewrites the case for the edition of `flags`. If that cannot be done, it says why and leaves the case as it was.
// Call this inside runOnLargeStack.
std::string translateCase(Case& one, const EditionOptions& flags);

}  // namespace djc::grader
