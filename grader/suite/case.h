// Test cases, as dj-grade and the project's own tests read and write them.
//
// A case is NAME.dj, an optional NAME.in and an optional NAME.out. A file djc.flags gives the edition options of the
// cases in and below its folder.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/options.h"
#include "grader/suite/expectation.h"

namespace djc::grader {

struct Case {
  std::string name;  // Its path within the suite, without the extension: "loops/nested".
  std::string path;  // Its path as the user would type it, without the extension.
  std::string source;
  std::string input;
  std::optional<Expectation> expected;
  EditionOptions flags;
  bool isTranslated = false;  // The source is not that of its file, which is for another edition.
};

// The files with an extension in and below a folder, in natural order, as paths from there without the extension.
// Throws SuiteError.
std::vector<std::string> stemsBelow(const std::string& folder, std::string_view extension);

// The cases in and below a folder, in natural order (good2 before good10), or the one case of a .dj file. The flags
// of each are `defaults` and then those of its folders, outermost first. Throws SuiteError and FileError.
std::vector<Case> readSuite(const std::string& path, const EditionOptions& defaults = {});

// The pairs of NAME.in and NAME.out in and below a folder, or the one pair of a .out file, as cases with no source.
std::vector<Case> readPairs(const std::string& folder, const EditionOptions& defaults = {});

// `flags`, and then those of the folders that hold `file`. Throws SuiteError and FileError.
EditionOptions flagsOf(const std::string& file, EditionOptions flags = {});

// A file of a suite, which must not be huge or saved as UTF-16. Throws SuiteError and FileError.
Source readSuiteFile(const std::string& path);

// The files called `name` that bear on `file`: those in its folder and in each folder above, outermost first.
std::vector<std::string> settingsAbove(const std::string& file, std::string_view name);

// Compares runs of digits by their value.
bool comesNaturallyBefore(const std::string& one, const std::string& other);

}  // namespace djc::grader
