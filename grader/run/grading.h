// `dj-grade run`: puts every question to one compiler or program, or to those of a whole class.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/reports/report.h"
#include "grader/suite/question.h"
#include "platform/process/child.h"

namespace djc::grader {

struct Grading {
  // One of these two is graded. With submissions, it is looked for in each student's folder.
  std::string compiler;
  std::string program;

  std::string submissions;
  std::vector<std::string> students;  // If not empty, only these.
  std::string overlay;
  std::string build;
  double buildSeconds = 120;

  Rules rules;
  Limits limits;
  std::size_t workers = 1;
  std::string repeatCommand;  // All that a command needs, but for a student and a case, to repeat a result.
};

// A stop leaves the report whole, with the rest marked as not run. Throws UsageError, SuiteError and FileError.
Report grade(const Grading& grading, const std::vector<Question>& questions, const Stop& stop);

}  // namespace djc::grader
