// Reports that lead with the cause: failures that are alike, and cases that most of a class fails.
#include "grader/reports/causes.h"

#include <string>
#include <vector>

#include "tests/grader/course.h"

namespace djc::testing {
namespace {

using grader::Report;
using grader::Sheet;
using grader::Status;

// A case passes where its symptom is "pass".
Sheet sheetOf(const std::string& student, const std::vector<std::string>& symptoms) {
  Sheet sheet{student};
  for (const std::string& symptom : symptoms) {
    sheet.results.push_back({.status = symptom == "pass" ? Status::Passed : Status::Failed, .symptom = symptom});
  }
  return sheet;
}

std::vector<std::size_t> sizesOf(const Sheet& sheet) {
  std::vector<std::size_t> sizes;
  for (const grader::FailureGroup& group : grader::groupFailures(sheet)) sizes.push_back(group.tests.size());
  return sizes;
}

}  // namespace

TEST_CASE("failures are grouped by symptom, the largest group first") {
  CHECK(sizesOf(sheetOf("", {"", "a: x", "pass", "b", "a: y", "b", ""})) == std::vector<std::size_t>{2, 1, 1, 1, 1});
  std::vector<std::string> symptoms(4, "rejects: at `for`");
  for (char name = 'a'; name < 'k'; ++name) symptoms.push_back(std::string("rejects: unknown ") + name);
  CHECK(sizesOf(sheetOf("", symptoms)) == std::vector<std::size_t>{10, 4});
}

TEST_CASE("a report shows one failure of each group, and says when one cause explains nearly all") {
  const Course course;
  for (const std::string name : {"a", "b", "c", "d"}) course.write("suite/" + name + ".dj", "main {\n 2 * 3; }");
  course.script("mock", "grep -q '[*]' \"$1\" && { echo \"$1:$$: error: no times\"; exit 1; }; djc \"$1\"; exit 0");
  const Outcome outcome = course.run("dj-grade run --compiler ./mock suite");
  expect(outcome, 1,
         {"FAIL  a\n", "alike:    in 4 cases, the compiler rejects a valid program: error: no times\n",
          "The others: b, c, d\n", "FAIL  typo\n", "One cause seems to explain 4 of the 5 failures",
          "1 passed, 5 failed"});
  CHECK(!contains(outcome.out, "FAIL  b"));
  CHECK(!contains(course.run("rm suite/d.dj; dj-grade run --compiler ./mock suite").out, "One cause"));
}

TEST_CASE("a class report lists the cases that most of those who tried them fail") {
  Report report{.tests = {{"easy"}, {"hard"}, {"wrong"}}, .isClass = true};
  report.sheets = {sheetOf("ann", {"", "", ""}), sheetOf("bob", {"pass", "", ""}), sheetOf("cy", {"pass", "pass", ""}),
                   sheetOf("di", {"", "", ""})};
  report.sheets.back().problem = "the build fails";
  CHECK(contains(toText(report), "right and fair:\n  3 of 3 fail wrong\n  2 of 3 fail hard\n\n"));
}

}  // namespace djc::testing
