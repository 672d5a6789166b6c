// `dj-grade generate`: makes a suite for an edition, from our templates or from the suite of another edition.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grader/suite/question.h"

namespace djc::grader {

struct NewSuite {
  std::vector<Question> cases;
  std::map<std::string, std::string> otherFiles;  // The text of each, by its path within the suite.
  std::vector<std::string> leftOut;               // A case's name and the reason.
};

// Call these two inside runOnLargeStack. The same seed gives the same suite on every machine.
NewSuite generateSuite(const EditionOptions& flags, std::uint64_t seed);
// The old suite's edition is that of its own djc.flags. Throws SuiteError and FileError.
NewSuite translateSuite(const std::string& old, const EditionOptions& flags);

// Throws UsageError unless the folder is missing or empty, and cases in it would be read under `flags`.
void checkFolderIsFree(const std::string& folder, const EditionOptions& flags);
// Adds djc.flags and the hand-out. Throws SuiteError and FileError.
void writeSuite(const NewSuite& suite, const std::string& folder, const EditionOptions& flags);

}  // namespace djc::grader
