// Turns one student's submission into something that can be graded.
#pragma once

#include <string>

#include "grader/judge/judge.h"
#include "grader/run/grading.h"
#include "platform/process/folders.h"

namespace djc::grader {

// Copies it into `home`, adds the overlay, and builds it there within `seconds`. Throws if the machine, and not the
// submission, has failed.
Verdict buildSubmission(const Grading& grading, const std::string& student, const TemporaryFolder& home, double seconds,
                        const Stop& stop);

// Writes `.` for the path of one of our temporary folders, which means nothing to a student.
void forgetFolder(const std::string& folder, std::string& text);

}  // namespace djc::grader
