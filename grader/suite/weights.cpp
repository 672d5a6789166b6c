// Reads grade.conf: a setting a line, and comments from `#`.
#include "grader/suite/weights.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "grader/suite/case.h"
#include "support/numbers.h"
#include "support/words.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr double kLargestWeight = 1e6;
constexpr std::array<std::string_view, 4> kVisibilities = {"visible", "hidden", "after_due_date", "after_published"};

}  // namespace

Weighting readWeighting(const Source& file, Weighting inherited) {
  for (const std::string_view line : splitWords(file.text(), "\r\n")) {
    const std::vector<std::string_view> words = splitWords(line.substr(0, line.find('#')), " \t=");
    if (words.empty()) continue;
    if (words.size() == 2 && words[0] == "weight") {
      inherited.weight = toNumber<double>(words[1]).value_or(-1);
      if (!(inherited.weight >= 0 && inherited.weight <= kLargestWeight)) {
        refuse(file, line, fmt::format("a weight is a number from 0 to {}, not {}", kLargestWeight, quote(words[1])));
      }
    } else if (words.size() == 2 && words[0] == "visibility") {
      if (std::ranges::count(kVisibilities, words[1]) == 0) {
        refuse(
            file, line,
            fmt::format("visibility is visible, hidden, after_due_date or after_published, not {}", quote(words[1])));
      }
      inherited.visibility = words[1];
    } else if (words[0] == "marks") {
      inherited.marks.assign(words.begin() + 1, words.end());
    } else {
      refuse(
          file, line,
          fmt::format("expected `weight = NUMBER`, `visibility = WORD` or `marks = FOLDER...`, found {}", quote(line)));
    }
  }
  return inherited;
}

Weighting weightingOf(const std::string& casePath) {
  Weighting weighting;
  const std::vector<std::string> files = settingsAbove(casePath, "grade.conf");
  for (const std::string& path : files) weighting = readWeighting(readSuiteFile(path), weighting);
  if (weighting.marks.empty()) return weighting;

  // The folders above the suite do not count, whatever they are called.
  const fs::path suite = fs::path(files.front()).parent_path();
  const fs::path folders = fs::absolute(casePath).lexically_normal().parent_path().lexically_relative(suite);
  std::erase_if(weighting.marks, [&](const std::string& name) {
    return std::find(folders.begin(), folders.end(), name) == folders.end();
  });
  return weighting;
}

}  // namespace djc::grader
