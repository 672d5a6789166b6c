// Comma-separated values: a row for each student of a class, and otherwise a row for each case.
#include <fmt/format.h>

#include "grader/reports/report.h"

namespace djc::grader {
namespace {

// A spreadsheet takes a cell that begins with one of four signs for a formula, even in quotes, unless `'` comes first.
std::string textCell(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool looksLikeFormula = first != std::string_view::npos && first == text.find_first_of("=+-@");
  std::string cell = looksLikeFormula ? "\"'" : "\"";
  for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
  return cell + "\"";
}

std::string countCell(std::uint64_t count) { return count == 0 ? "" : std::to_string(count); }

std::string scoreCell(const Test& test, const Result& result) {
  return result.status == Status::NotRun ? "" : pointsText(scoreOf(test, result));
}

std::string rowsOfCases(const Report& report) {
  std::string csv = "case,status,score,max_score,steps,djc_steps,detail\n";
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    const Test& test = report.tests[index];
    const Result& result = report.sheets.front().results[index];
    csv += fmt::format("{},{},{},{},{},{},{}\n", textCell(test.name), nameOf(result.status), scoreCell(test, result),
                       pointsText(test.weighting.weight), countCell(result.steps), countCell(test.djcSteps),
                       textCell(result.explanation));
  }
  for (const Test& test : report.skipped) {
    csv += fmt::format("{},skipped,,,,,{}\n", textCell(test.name), textCell(test.skipReason));
  }
  return csv;
}

std::string rowsOfStudents(const Report& report) {
  std::string csv = "student,score,max_score,passed,failed,not_run,steps_over_djc,note";
  for (const Subtotal& subtotal : subtotalsOf(report, report.sheets.front())) {
    csv += "," + textCell(fmt::format("{} (of {})", subtotal.name, pointsText(subtotal.maxScore)));
  }
  for (const Test& test : report.tests) csv += "," + textCell(test.name);
  csv += "\n";
  for (const Sheet& sheet : report.sheets) {
    const Totals totals = totalsOf(report, sheet);
    std::string note = sheet.problem.substr(0, sheet.problem.find('\n'));
    std::string scores;
    for (const Subtotal& subtotal : subtotalsOf(report, sheet))
      scores += "," + (hasMark(sheet) ? pointsText(subtotal.score) : "");
    for (std::size_t index = 0; index < report.tests.size(); ++index) {
      const Result& result = sheet.results[index];
      if (result.status == Status::NotRun) note = "not all cases were run: " + result.explanation;
      scores += "," + scoreCell(report.tests[index], result);
    }
    if (!sheet.trouble.empty()) note = "not marked: " + sheet.trouble;
    csv += fmt::format("{},{},{},{},{},{},{},{}{}\n", textCell(sheet.student),
                       hasMark(sheet) ? pointsText(totals.score) : "", pointsText(totals.maxScore), totals.passed,
                       totals.failed, totals.notRun,
                       totals.stepRatio > 0 ? fmt::format("{:.2f}", totals.stepRatio) : "", textCell(note), scores);
  }
  return csv;
}

}  // namespace

std::string toCsv(const Report& report) { return report.isClass ? rowsOfStudents(report) : rowsOfCases(report); }

}  // namespace djc::grader
