// Gradescope's results.json. A test there is either passed or failed, so one that did not run is failed and says so,
// and skipped cases are only mentioned. Output is declared to be plain text, so that it is not taken for markup.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "grader/reports/report.h"

namespace djc::grader {
namespace {

// What the trouble was is for the staff, who see it on standard error. It may name the server's files.
constexpr const char* kTrouble =
    "The grading machine had trouble of its own, so this score is not your mark. Submit again, or tell the staff.\n";

std::string outputOf(const Sheet& sheet, const Test& test, const Result& result) {
  if (result.status != Status::NotRun) return detailOf(test, result);
  return "not run: " + (sheet.trouble.empty() ? result.explanation : "the grading machine had trouble");
}

}  // namespace

std::string toGradescope(const Report& report) {
  using Json = nlohmann::ordered_json;
  std::string notes;
  Json tests = Json::array();
  for (const Sheet& sheet : report.sheets) {
    const std::string prefix = report.sheets.size() > 1 ? sheet.student + ": " : "";
    if (!sheet.trouble.empty()) notes += prefix + kTrouble;
    if (!sheet.problem.empty()) notes += prefix + sheet.problem + "\n";
    for (const Subtotal& subtotal : subtotalsOf(report, sheet)) {
      if (!subtotal.isVisible) continue;
      notes += fmt::format("{}{}: score {}\n", prefix, subtotal.name, scoreText(subtotal.score, subtotal.maxScore));
    }
    for (std::size_t index = 0; index < report.tests.size(); ++index) {
      const Test& test = report.tests[index];
      const Result& result = sheet.results[index];
      tests.push_back({{"name", prefix + test.name},
                       {"score", scoreOf(test, result)},
                       {"max_score", test.weighting.weight},
                       {"status", nameOf(result.status == Status::Passed ? Status::Passed : Status::Failed)},
                       {"output", outputOf(sheet, test, result)},
                       {"output_format", "text"},
                       {"visibility", test.weighting.visibility}});
    }
  }
  for (const Test& test : report.skipped) {
    if (test.weighting.visibility == "visible") notes += fmt::format("skipped {}: {}\n", test.name, test.skipReason);
  }
  return Json{{"output", notes}, {"output_format", "text"}, {"tests", std::move(tests)}}.dump(2) + "\n";
}

}  // namespace djc::grader
