// What the cases of a folder are worth, and who may see their results. A file grade.conf says so for the cases in and
// below its folder:
//
//     weight = 2.5
//     visibility = after_due_date
//     marks = level1 level2
#pragma once

#include <string>
#include <vector>

#include "support/source.h"

namespace djc::grader {

struct Weighting {
  double weight = 1;                   // The points for each case.
  std::string visibility = "visible";  // As Gradescope spells it.
  // Names of folders whose cases get a mark of their own. For one case, only the names of folders that hold it.
  std::vector<std::string> marks;

  bool operator==(const Weighting&) const = default;
};

// Throws SuiteError.
Weighting readWeighting(const Source& file, Weighting inherited = {});

// From the files in the case's folder and those above it. Throws SuiteError and FileError.
Weighting weightingOf(const std::string& casePath);

}  // namespace djc::grader
