// Cases for precedence: every two operators of an edition, side by side without parentheses.
#pragma once

#include <vector>

#include "grader/generate/templates.h"

namespace djc::grader {

// Call this inside runOnLargeStack.
std::vector<Draft> draftsForOperatorPairs(const Edition& edition, reference::Random& random);

}  // namespace djc::grader
