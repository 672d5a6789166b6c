// `dj-grade run`: puts every question to one compiler or program, or to those of a whole class.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/reports/report.h"
#include "grader/suite/question.h"
#include "platform/process/allowance.h"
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

  bool trustsSubmissions = false;         // If not, their code is confined.
  std::vector<std::string> readable;      // What confined code may read, beside the system and its tools.
  std::vector<std::string> privatePaths;  // What it may not, beside the cases and the submissions.

  Rules rules;
  Limits limits;
  std::size_t workers = 1;
  // All that a command needs, but for a student and a case, to repeat a result. If it is empty, none is shown.
  std::string repeatCommand;
  std::string explainCommand;  // The same for `dj-grade explain`. It is shown only beside that one.

  bool isClass() const { return !submissions.empty(); }
};

// Sets the number of workers, and lowers the limit on memory, so that all of them fit in what the machine allows.
void fitToMachine(Grading& grading, const Allowance& allowance);

// A stop leaves the report whole, with the rest marked as not run. Throws UsageError, SuiteError and FileError.
Report grade(const Grading& grading, const std::vector<Question>& questions, const Stop& stop);

}  // namespace djc::grader
