// Finds out what a reduced program needs in order to fail.
#pragma once

#include "grader/hunt/hunter.h"
#include "grader/hunt/traits.h"
#include "reference/generator/random.h"

namespace djc::grader {

// It tries variants of the program on the compiler, but only those that `allows` lets through.
Traits needsOf(const Finding& finding, Hunter& hunter, const Hunter::Filter& allows, reference::Random& random);

}  // namespace djc::grader
