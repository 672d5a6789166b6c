// Decides what runs when, and hands it to the workers.
#pragma once

#include <string>

#include "grader/run/grading.h"
#include "grader/run/records.h"

namespace djc::grader {

// Fills in the records, until they are full or a stop is requested. Students' copies are made in `workspace`.
void runSession(const Grading& grading, Records& records, const std::string& workspace, const Stop& stop);

}  // namespace djc::grader
