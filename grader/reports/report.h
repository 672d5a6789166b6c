// The results of grading, as plain data, and the four ways of writing them.
//
// Every string here has been through `printable`, line by line, so each format need only add its own quoting.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/suite/weights.h"

namespace djc::grader {

struct Test {
  std::string name;
  Weighting weighting;
  std::uint64_t djcSteps = 0;  // 0 if not known.
  std::string skipReason;
};

enum class Status : std::uint8_t { Passed, Failed, NotRun };

struct Result {
  Status status = Status::NotRun;
  std::uint64_t steps = 0;
  std::string explanation;
  double seconds = 0;   // That the compiler took.
  std::string symptom;  // Failures that have the same one are shown as a group, unless it is empty.
};

// One student's results.
struct Sheet {
  std::string student;
  std::string problem;          // Why no case could be tried, such as a failed build.
  std::vector<Result> results;  // One for each of Report::tests.
  std::string trouble;          // If the grading machine failed, how. The student then has no mark.
};

struct Report {
  std::vector<Test> tests;
  std::vector<Test> skipped;
  std::vector<Sheet> sheets;
  bool isClass = false;  // If not, there is one sheet, with no student's name.
};

struct Totals {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t notRun = 0;
  double score = 0;
  double maxScore = 0;
  double stepRatio = 0;  // The geometric mean, over the passed cases, of steps over djc's; 0 if there are none.
};

// The score for the cases in the folders of one name, which a grade.conf asks for with `marks`.
struct Subtotal {
  std::string name;
  double score = 0;
  double maxScore = 0;
  bool isVisible = true;  // To students, as each of its cases is.
};

Totals totalsOf(const Report& report, const Sheet& sheet);
// The same names in the same order for every sheet.
std::vector<Subtotal> subtotalsOf(const Report& report, const Sheet& sheet);
// "7 of 10"
std::string scoreText(double score, double maxScore);
// A student whom the machine failed, or whose turn never came, has no mark. That is not the same as a zero.
bool hasMark(const Sheet& sheet);
double scoreOf(const Test& test, const Result& result);
std::string_view nameOf(Status status);
// Without the noise that adding tenths leaves.
std::string pointsText(double points);
// "1234 steps (djc: 56)" for a pass, and otherwise the explanation.
std::string detailOf(const Test& test, const Result& result);

std::string toText(const Report& report);
std::string toGradescope(const Report& report);
std::string toJunit(const Report& report);
std::string toCsv(const Report& report);

}  // namespace djc::grader
