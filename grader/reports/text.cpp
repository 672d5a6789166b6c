// The report for a terminal. What matters most comes last, where it stays in view: failures, then totals.
// Of failures that are alike, it shows one in full and names the rest.
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "grader/reports/causes.h"
#include "grader/reports/report.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::string_view kMargin = "      ";
constexpr std::size_t kWidthOfAList = 100;

std::string padded(const std::string& text, std::uint32_t width) {
  return text + std::string(width - std::min(width, displayWidth(text)), ' ');
}

std::string titleOf(const Report& report, const Sheet& sheet, std::size_t test) {
  return (report.isClass ? sheet.student + ": " : "") + report.tests[test].name;
}

// With commas, in as many lines as it takes.
std::string listNames(const Report& report, std::span<const std::size_t> tests) {
  std::string text;
  std::size_t lineStart = 0;
  for (const std::size_t test : tests) {
    const std::string& name = report.tests[test].name;
    if (!text.empty()) text += text.size() - lineStart + name.size() > kWidthOfAList ? ",\n" : ", ";
    if (text.ends_with('\n')) lineStart = text.size();
    text += name;
  }
  return text;
}

std::string listPasses(const Report& report, const Sheet& sheet) {
  std::uint32_t width = 0;
  for (const Test& test : report.tests) width = std::max(width, displayWidth(test.name));
  std::string text;
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    if (sheet.results[index].status != Status::Passed) continue;
    const std::string& name = report.tests[index].name;
    const std::string detail = detailOf(report.tests[index], sheet.results[index]);
    text += fmt::format("pass  {}\n", detail.empty() ? name : padded(name, width) + "  " + detail);
  }
  return text;
}

std::string listFailures(const Report& report, const Sheet& sheet) {
  std::string text;
  for (const FailureGroup& group : groupFailures(sheet)) {
    const std::size_t shown = group.tests.front();
    std::string detail = sheet.results[shown].explanation;
    if (group.tests.size() > 1) {
      detail +=
          fmt::format("\nalike:    in {} cases, {}\n{}", group.tests.size(), group.symptom,
                      indentLines("The others: " + listNames(report, std::span(group.tests).subspan(1)), "          "));
    }
    text += fmt::format("FAIL  {}\n{}", titleOf(report, sheet, shown), indentLines(detail, kMargin));
  }
  return text;
}

// After a stop, the case that was running has a reason of its own, and so stands out from those that were never begun.
std::string listNotRun(const Report& report, const Sheet& sheet) {
  std::map<std::string, std::vector<std::size_t>> byReason;
  for (std::size_t test = 0; test < report.tests.size(); ++test) {
    if (sheet.results[test].status == Status::NotRun) byReason[sheet.results[test].explanation].push_back(test);
  }
  std::string text;
  for (const auto& [reason, tests] : byReason) {
    text += fmt::format("NOT RUN  {}: {}\n", titleOf(report, sheet, tests.front()), reason);
    if (tests.size() > 1) text += indentLines("Likewise: " + listNames(report, std::span(tests).subspan(1)), kMargin);
  }
  return text;
}

std::string listTrouble(const Report& report, const Sheet& sheet) {
  if (!sheet.problem.empty()) {
    return fmt::format("FAIL  {}\n{}", report.isClass ? sheet.student : "every case",
                       indentLines(sheet.problem, kMargin));
  }
  const auto isLikeTheFirst = [&](const Result& result) {
    return result.status == Status::NotRun && result.explanation == sheet.results.front().explanation;
  };
  if (report.isClass && std::ranges::all_of(sheet.results, isLikeTheFirst)) {
    return fmt::format("NOT RUN  {}: {}\n", sheet.student, sheet.results.front().explanation);
  }
  return listFailures(report, sheet) + listNotRun(report, sheet);
}

std::string mainCause(const Report& report, const Sheet& sheet) {
  const std::vector<FailureGroup> groups = groupFailures(sheet);
  if (!sheet.problem.empty() || !hasOneMainCause(groups)) return "";
  return fmt::format("{}One cause seems to explain {} of the {} failures: {}\n",
                     report.isClass ? sheet.student + ": " : "", groups.front().tests.size(),
                     totalsOf(report, sheet).failed, groups.front().symptom);
}

std::string listCommonFailures(const Report& report) {
  std::string text;
  for (const CommonFailure& common : commonFailures(report)) {
    text += fmt::format("  {} of {} fail {}\n", common.failed, common.tried, report.tests[common.test].name);
  }
  return text.empty() ? "" : "Most of the class fails these cases, so check that they are right and fair:\n" + text;
}

std::string summary(const Report& report) {
  const Totals totals = totalsOf(report, report.sheets.front());
  std::string text;
  for (const Subtotal& subtotal : subtotalsOf(report, report.sheets.front())) {
    text += fmt::format("{}: score {}\n", subtotal.name, scoreText(subtotal.score, subtotal.maxScore));
  }
  text += fmt::format("{} passed, {} failed", totals.passed, totals.failed);
  if (totals.notRun > 0) text += fmt::format(", {} not run", totals.notRun);
  if (!report.skipped.empty()) text += fmt::format(", {} skipped", report.skipped.size());
  text += "; score " + scoreText(totals.score, totals.maxScore);
  if (totals.stepRatio > 0) text += fmt::format("; {:.2f} times the steps of djc", totals.stepRatio);
  return text + "\n";
}

std::string table(const Report& report) {
  constexpr std::string_view kRow = "{}  {:>11}  {:>6}  {:>6}  {:>7}  {:>9}{}\n";
  std::uint32_t width = displayWidth("student");
  for (const Sheet& sheet : report.sheets) width = std::max(width, displayWidth(sheet.student));
  std::string titles;
  for (const Subtotal& subtotal : subtotalsOf(report, report.sheets.front()))
    titles += fmt::format("  {:>11}", subtotal.name);
  std::string text =
      fmt::format(kRow, padded("student", width), "score", "passed", "failed", "not run", "steps/djc", titles);
  for (const Sheet& sheet : report.sheets) {
    const Totals totals = totalsOf(report, sheet);
    std::string marks;
    for (const Subtotal& subtotal : subtotalsOf(report, sheet)) {
      marks += fmt::format("  {:>{}}", hasMark(sheet) ? scoreText(subtotal.score, subtotal.maxScore) : "-",
                           std::max(displayWidth(subtotal.name), 11U));
    }
    text +=
        fmt::format(kRow, padded(sheet.student, width),
                    hasMark(sheet) ? scoreText(totals.score, totals.maxScore) : "no mark", totals.passed, totals.failed,
                    totals.notRun, totals.stepRatio > 0 ? fmt::format("{:.2f}", totals.stepRatio) : "-", marks);
  }
  return text;
}

}  // namespace

std::string toText(const Report& report) {
  std::string cases = report.isClass ? "" : listPasses(report, report.sheets.front());
  for (const Test& test : report.skipped) cases += fmt::format("skip  {}: {}\n", test.name, test.skipReason);
  std::string causes;
  for (const Sheet& sheet : report.sheets) {
    cases += listTrouble(report, sheet);
    causes += mainCause(report, sheet);
  }
  std::string text;
  for (const std::string& paragraph : {cases, causes, listCommonFailures(report)}) {
    if (!paragraph.empty()) text += paragraph + "\n";
  }
  return text + (report.isClass ? table(report) : summary(report));
}

}  // namespace djc::grader
