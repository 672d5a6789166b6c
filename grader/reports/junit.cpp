// JUnit's XML, which CI systems show: a test suite for each student. A case that did not run is an error.
#include <fmt/format.h>

#include "grader/reports/report.h"

namespace djc::grader {
namespace {

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char character : text) {
    switch (character) {
      case '&': xml += "&amp;"; break;
      case '<': xml += "&lt;"; break;
      case '>': xml += "&gt;"; break;
      case '"': xml += "&quot;"; break;
      default: xml += character;
    }
  }
  return xml;
}

std::string outcomeOf(const Test& test, const Result& result) {
  const std::string detail = escaped(detailOf(test, result));
  if (result.status == Status::Passed) return fmt::format("<system-out>{}</system-out>", detail);
  if (result.status == Status::NotRun) return fmt::format(R"(<error message="not run">{}</error>)", detail);
  return fmt::format(R"(<failure message="{}">{}</failure>)", detail.substr(0, detail.find('\n')), detail);
}

double secondsOf(const Sheet& sheet) {
  double seconds = 0;
  for (const Result& result : sheet.results) seconds += result.seconds;
  return seconds;
}

std::string suiteOf(const Report& report, const Sheet& sheet) {
  const Totals totals = totalsOf(report, sheet);
  const std::string name = report.isClass ? escaped(sheet.student) : "dj-grade";
  std::string xml = fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" time=\"{:.3f}\">\n", name,
      report.tests.size() + report.skipped.size(), totals.failed, totals.notRun, report.skipped.size(),
      secondsOf(sheet));
  const auto add = [&](const Test& test, double seconds, const std::string& outcome) {
    xml += fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n", name,
                       escaped(test.name), seconds, outcome);
  };
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    add(report.tests[index], sheet.results[index].seconds, outcomeOf(report.tests[index], sheet.results[index]));
  }
  for (const Test& test : report.skipped) {
    add(test, 0, fmt::format(R"(<skipped message="{}"/>)", escaped(test.skipReason)));
  }
  if (!sheet.problem.empty()) xml += fmt::format("    <system-err>{}</system-err>\n", escaped(sheet.problem));
  return xml + "  </testsuite>\n";
}

}  // namespace

std::string toJunit(const Report& report) {
  double seconds = 0;
  for (const Sheet& sheet : report.sheets) seconds += secondsOf(sheet);
  std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites time=\"{:.3f}\">\n", seconds);
  for (const Sheet& sheet : report.sheets) xml += suiteOf(report, sheet);
  return xml + "</testsuites>\n";
}

}  // namespace djc::grader
