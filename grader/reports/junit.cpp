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

std::string suiteOf(const Report& report, const Sheet& sheet) {
  const Totals totals = totalsOf(report, sheet);
  const std::string name = report.isClass ? escaped(sheet.student) : "dj-grade";
  std::string xml =
      fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n", name,
                  report.tests.size() + report.skipped.size(), totals.failed, totals.notRun, report.skipped.size());
  const auto add = [&](const Test& test, const std::string& outcome) {
    xml += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", name, escaped(test.name), outcome);
  };
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    add(report.tests[index], outcomeOf(report.tests[index], sheet.results[index]));
  }
  for (const Test& test : report.skipped) {
    add(test, fmt::format(R"(<skipped message="{}"/>)", escaped(test.skipReason)));
  }
  if (!sheet.problem.empty()) xml += fmt::format("    <system-err>{}</system-err>\n", escaped(sheet.problem));
  return xml + "  </testsuite>\n";
}

}  // namespace

std::string toJunit(const Report& report) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const Sheet& sheet : report.sheets) xml += suiteOf(report, sheet);
  return xml + "</testsuites>\n";
}

}  // namespace djc::grader
