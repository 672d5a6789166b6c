// Looks for what lies behind many failures at once: one fault of a compiler's, or a case that is itself at fault.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "grader/reports/report.h"

namespace djc::grader {

// Cases that fail alike.
struct FailureGroup {
  std::string symptom;
  std::vector<std::size_t> tests;  // Indexes Report::tests, in order.
};

// Every failed case of a sheet is in one group. The largest group is first.
std::vector<FailureGroup> groupFailures(const Sheet& sheet);

// Whether the first group holds nearly all of the failures.
bool hasOneMainCause(const std::vector<FailureGroup>& groups);

struct CommonFailure {
  std::size_t test = 0;  // Indexes Report::tests.
  std::size_t failed = 0;
  std::size_t tried = 0;  // A submission that did not build has not tried the case.
};

// The cases that more than half of a class fails, the most failed first.
std::vector<CommonFailure> commonFailures(const Report& report);

}  // namespace djc::grader
