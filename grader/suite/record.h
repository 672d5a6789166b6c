// `dj-grade record`: writes what the reference says of each program into its .out file.
#pragma once

#include <string>
#include <vector>

#include "grader/suite/selection.h"

namespace djc::grader {

struct Recording {
  std::string account;     // A line for each case that needs a word, then the totals.
  bool isComplete = true;  // No .out file that differs was left as it was.
};

// A .out file that says something else is replaced only if `overwrite` is set.
Recording record(const std::vector<std::string>& suites, const EditionSources& sources, const Rules& rules,
                 bool overwrite);

// Makes sure that cases in `folder` will be read under the edition of `flags`, by writing a djc.flags there if one is
// needed. Throws UsageError if the folder has one that says something else, or has programs outside the files and
// folders of `own`, whose meaning would change.
void claimFolder(const std::string& folder, const EditionOptions& flags, const std::vector<std::string>& own = {});

}  // namespace djc::grader
