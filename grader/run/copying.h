// Copies a submission, and the staff's files over it. Both replace what is in the way, and never write through a link.
#pragma once

#include <set>
#include <stdexcept>
#include <string>

namespace djc::grader {

struct SubmissionTooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The object files, Java classes, and output of Flex and Bison in a submission, as paths from its top.
std::set<std::string> findByProducts(const std::string& top);

// Mends what zipping it or another system did to it. `leftOut` holds paths from its top, in normal form. Throws
// SubmissionTooLarge, or std::runtime_error if copying fails.
void copySubmission(const std::string& from, const std::string& to, const std::set<std::string>& leftOut);

// Unlike a submission's, the staff's links are followed, and their files are stamped as new so that `make` sees them.
void copyOverlay(const std::string& from, const std::string& to);

}  // namespace djc::grader
