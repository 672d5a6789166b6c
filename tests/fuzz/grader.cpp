// Gives any bytes to each of the grader's readers, as a suite's file or as what a student's compiler printed.
#include <nlohmann/json.hpp>

#include "grader/judge/dumps.h"
#include "grader/judge/messages.h"
#include "grader/reports/report.h"
#include "grader/suite/case.h"
#include "grader/suite/weights.h"
#include "support/words.h"
#include "tests/fuzz/fuzzing.h"

namespace djc::fuzzing {
namespace {

using namespace reference;

using namespace grader;

void readOutFile(const Source& file) try {
  const Expectation expectation = readExpectation(file);
  require(readExpectation(Source("again.out", toText(expectation))) == expectation, "a recorded result reads back");
} catch (const SuiteError&) {
  // A refusal is a right answer, here and below.
}

void readFlags(std::string_view text) try {
  EditionOptions options;
  options.read(text);
  options.edition();
} catch (const UsageError&) {
}

Weighting readWeights(const Source& file) try { return readWeighting(file); } catch (const SuiteError&) {
  return {};
}

void writeReports(std::string_view studentText, const Weighting& weighting) {
  const std::string text = printableLines(studentText);
  const Report report{
      .tests = {{text, weighting, 1}, {text, weighting, 1}},
      .sheets = {{.student = text, .results = {{Status::Failed, 0, text}, {Status::Passed, 2}}}},
      .isClass = studentText.size() % 2 == 0,
  };
  require(nlohmann::json::accept(toGradescope(report)), "the Gradescope report is JSON");
  require(toText(report).find('\x1B') == std::string::npos, "a student cannot control the terminal");
  require(toJunit(report).find("<!") == std::string::npos, "a student cannot add markup");
  toCsv(report);
}

}  // namespace

void fuzz(std::string_view input) {
  const Source file("fuzz", std::string(input));
  readOutFile(file);
  readFlags(input);
  writeReports(input, readWeights(file));
  readTokenDump(input);
  readTreeDump(input);
  readErrorLines(input);
  gistOf(input);
  hasLexErrorMessage(input);
  roughTokens(input);
  const std::string_view one = input.substr(0, input.size() / 2);
  const std::string_view other = input.substr(input.size() / 2);
  require(!comesNaturallyBefore(std::string(one), std::string(other)) ||
              !comesNaturallyBefore(std::string(other), std::string(one)),
          "two names have one order");
}

}  // namespace djc::fuzzing
