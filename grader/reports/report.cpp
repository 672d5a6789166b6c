// The sums and wordings that the formats share.
#include "grader/reports/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "support/text.h"

namespace djc::grader {

Totals totalsOf(const Report& report, const Sheet& sheet) {
  Totals totals;
  double logarithms = 0;
  double measured = 0;
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    const Test& test = report.tests[index];
    const Result& result = sheet.results[index];
    if (result.status == Status::Passed) ++totals.passed;
    if (result.status == Status::Failed) ++totals.failed;
    if (result.status == Status::NotRun) ++totals.notRun;
    totals.score += scoreOf(test, result);
    totals.maxScore += test.weighting.weight;
    if (result.steps == 0 || test.djcSteps == 0) continue;
    logarithms += std::log(static_cast<double>(result.steps) / static_cast<double>(test.djcSteps));
    ++measured;
  }
  if (measured > 0) totals.stepRatio = std::exp(logarithms / measured);
  return totals;
}

std::vector<Subtotal> subtotalsOf(const Report& report, const Sheet& sheet) {
  std::map<std::string, Subtotal> byName;
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    const Weighting& weighting = report.tests[index].weighting;
    for (const std::string& name : std::set(weighting.marks.begin(), weighting.marks.end())) {
      Subtotal& subtotal = byName.try_emplace(name, Subtotal{printable(name)}).first->second;
      subtotal.score += scoreOf(report.tests[index], sheet.results[index]);
      subtotal.maxScore += weighting.weight;
      subtotal.isVisible &= weighting.visibility == "visible";
    }
  }
  std::vector<Subtotal> subtotals;
  for (const auto& [name, subtotal] : byName) subtotals.push_back(subtotal);
  return subtotals;
}

std::string scoreText(double score, double maxScore) { return pointsText(score) + " of " + pointsText(maxScore); }

bool hasMark(const Sheet& sheet) {
  const auto wasRun = [](const Result& result) { return result.status != Status::NotRun; };
  return sheet.trouble.empty() && std::ranges::any_of(sheet.results, wasRun);
}

double scoreOf(const Test& test, const Result& result) {
  return result.status == Status::Passed ? test.weighting.weight : 0;
}

std::string_view nameOf(Status status) {
  constexpr std::array<std::string_view, 3> kNames = {"passed", "failed", "not run"};
  return kNames[static_cast<std::size_t>(status)];
}

std::string pointsText(double points) { return fmt::format("{:.12g}", points); }

std::string detailOf(const Test& test, const Result& result) {
  if (result.status != Status::Passed || result.steps == 0) return result.explanation;
  return fmt::format("{} step{}{}", result.steps, result.steps == 1 ? "" : "s",
                     test.djcSteps == 0 ? "" : fmt::format(" (djc: {})", test.djcSteps));
}

}  // namespace djc::grader
