// Who is in a class, and where each one's work begins.
#pragma once

#include <string>
#include <vector>

#include "grader/run/grading.h"

namespace djc::grader {

// The subfolders of the submissions that are to be graded, in natural order. With no class, there is one student with
// no name. Throws UsageError.
std::vector<std::string> findStudents(const Grading& grading);

// The archives among the submissions, which are not graded.
std::vector<std::string> findArchives(const Grading& grading);

// The folders that may be the top of a student's work, the likeliest first.
std::vector<std::string> possibleTops(const Grading& grading, const std::string& student);

// Whether a name is that of something that macOS adds to an archive, and no part of anyone's work.
bool isArchiveLitter(const std::string& name);

}  // namespace djc::grader
