// Decides how a class's code is kept from the suite, the report and the rest of the class.
#pragma once

#include <string>
#include <vector>

#include "grader/run/grading.h"

namespace djc::grader {

// `workspace` holds every student's copy. Throws UsageError if the code can be neither confined nor trusted.
Confinement confinementFor(const Grading& grading, const std::vector<Question>& questions, const std::string& workspace,
                           const Stop& stop);

}  // namespace djc::grader
