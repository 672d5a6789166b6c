// The report for a terminal. What matters most comes last, where it stays in view: failures, then totals.
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/reports/report.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::string_view kMargin = "      ";

std::string padded(const std::string& text, std::uint32_t width) {
  return text + std::string(width - std::min(width, displayWidth(text)), ' ');
}

std::string listCases(const Report& report, const Sheet& sheet, Status wanted) {
  std::uint32_t width = 0;
  for (const Test& test : report.tests) width = std::max(width, displayWidth(test.name));
  std::string text;
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    const Test& test = report.tests[index];
    const Result& result = sheet.results[index];
    if (result.status != wanted) continue;
    const std::string name = report.isClass ? sheet.student + ": " + test.name : test.name;
    const std::string detail = detailOf(test, result);
    if (wanted == Status::Failed) {
      text += fmt::format("FAIL  {}\n{}", name, indentLines(detail, kMargin));
    } else if (wanted == Status::NotRun) {
      text += fmt::format("NOT RUN  {}: {}\n", name, detail);
    } else {
      text +=
          detail.empty() ? fmt::format("pass  {}\n", name) : fmt::format("pass  {}  {}\n", padded(name, width), detail);
    }
  }
  return text;
}

std::string listTrouble(const Report& report, const Sheet& sheet) {
  if (!sheet.problem.empty()) return fmt::format("FAIL  {}\n{}", sheet.student, indentLines(sheet.problem, kMargin));
  if (report.isClass && totalsOf(report, sheet).notRun == report.tests.size()) {
    return fmt::format("NOT RUN  {}: {}\n", sheet.student, sheet.results.front().explanation);
  }
  return listCases(report, sheet, Status::Failed) + listCases(report, sheet, Status::NotRun);
}

std::string summary(const Report& report) {
  const Totals totals = totalsOf(report, report.sheets.front());
  std::string text = fmt::format("{} passed, {} failed", totals.passed, totals.failed);
  if (totals.notRun > 0) text += fmt::format(", {} not run", totals.notRun);
  if (!report.skipped.empty()) text += fmt::format(", {} skipped", report.skipped.size());
  text += fmt::format("; score {} of {}", pointsText(totals.score), pointsText(totals.maxScore));
  if (totals.stepRatio > 0) text += fmt::format("; {:.2f} times the steps of djc", totals.stepRatio);
  return text + "\n";
}

std::string table(const Report& report) {
  constexpr std::string_view kRow = "{}  {:>11}  {:>6}  {:>6}  {:>7}  {:>9}\n";
  std::uint32_t width = displayWidth("student");
  for (const Sheet& sheet : report.sheets) width = std::max(width, displayWidth(sheet.student));
  std::string text = fmt::format(kRow, padded("student", width), "score", "passed", "failed", "not run", "steps/djc");
  for (const Sheet& sheet : report.sheets) {
    const Totals totals = totalsOf(report, sheet);
    text += fmt::format(kRow, padded(sheet.student, width),
                        pointsText(totals.score) + " of " + pointsText(totals.maxScore), totals.passed, totals.failed,
                        totals.notRun, totals.stepRatio > 0 ? fmt::format("{:.2f}", totals.stepRatio) : "-");
  }
  return text;
}

}  // namespace

std::string toText(const Report& report) {
  std::string text = report.isClass ? "" : listCases(report, report.sheets.front(), Status::Passed);
  for (const Test& test : report.skipped) text += fmt::format("skip  {}: {}\n", test.name, test.skipReason);
  for (const Sheet& sheet : report.sheets) text += listTrouble(report, sheet);
  return text + (text.empty() ? "" : "\n") + (report.isClass ? table(report) : summary(report));
}

}  // namespace djc::grader
