// Failures are alike if they have the same symptom. A symptom may go on, after a colon, to a detail:
//
//     the compiler rejects a valid program: Syntax error on line N at token while
//
// Where the details are nearly all different, as when each quotes a name of its case, they are left out.
#include "grader/reports/causes.h"

#include <algorithm>
#include <functional>
#include <map>

namespace djc::grader {
namespace {

constexpr std::size_t kRareDetail = 3;       // A detail is rare if at most this many cases have it.
constexpr std::size_t kMostRareDetails = 8;  // Past this many, the rare details of one symptom are not told apart.
constexpr std::size_t kFewestForACause = 3;  // Two failures may be alike by chance.
constexpr std::size_t kNearlyAllPercent = 80;

std::string withoutDetail(const std::string& symptom) { return symptom.substr(0, symptom.find(": ")); }

std::map<std::string, std::vector<std::size_t>> bySymptom(const Sheet& sheet) {
  std::map<std::string, std::vector<std::size_t>> exact;
  for (std::size_t test = 0; test < sheet.results.size(); ++test) {
    if (sheet.results[test].status == Status::Failed) exact[sheet.results[test].symptom].push_back(test);
  }
  std::map<std::string, std::size_t> rareDetails;
  for (const auto& [symptom, tests] : exact)
    rareDetails[withoutDetail(symptom)] += tests.size() <= kRareDetail ? 1U : 0U;

  std::map<std::string, std::vector<std::size_t>> merged;
  for (const auto& [symptom, tests] : exact) {
    const bool isNoise = tests.size() <= kRareDetail && rareDetails[withoutDetail(symptom)] > kMostRareDetails;
    std::vector<std::size_t>& group = merged[isNoise ? withoutDetail(symptom) : symptom];
    group.insert(group.end(), tests.begin(), tests.end());
  }
  return merged;
}

}  // namespace

std::vector<FailureGroup> groupFailures(const Sheet& sheet) {
  std::vector<FailureGroup> groups;
  for (auto& [symptom, tests] : bySymptom(sheet)) {
    std::ranges::sort(tests);
    if (!symptom.empty()) {
      groups.push_back({symptom, tests});
      continue;
    }
    for (const std::size_t test : tests) groups.push_back({"", {test}});
  }
  std::ranges::sort(groups, [](const FailureGroup& one, const FailureGroup& other) {
    return one.tests.size() != other.tests.size() ? one.tests.size() > other.tests.size() : one.tests < other.tests;
  });
  return groups;
}

bool hasOneMainCause(const std::vector<FailureGroup>& groups) {
  std::size_t failures = 0;
  for (const FailureGroup& group : groups) failures += group.tests.size();
  const std::size_t largest = groups.empty() ? 0 : groups.front().tests.size();
  return largest >= kFewestForACause && 100 * largest >= kNearlyAllPercent * failures;
}

std::vector<CommonFailure> commonFailures(const Report& report) {
  std::vector<CommonFailure> common;
  for (std::size_t test = 0; test < report.tests.size(); ++test) {
    CommonFailure count{test};
    for (const Sheet& sheet : report.sheets) {
      if (!sheet.problem.empty() || sheet.results[test].status == Status::NotRun) continue;
      ++count.tried;
      if (sheet.results[test].status == Status::Failed) ++count.failed;
    }
    if (count.failed > 1 && 2 * count.failed > count.tried) common.push_back(count);
  }
  std::ranges::stable_sort(common, std::greater{}, &CommonFailure::failed);
  return common;
}

}  // namespace djc::grader
