// Runs every case at both optimisation levels and with --layout=course, from source to DISM text to simulator. The
// reference evaluator has to agree with each case too, which is what lets it stand as the oracle for random programs.
#include "codegen/codegen.h"
#include "codegen/course/stack_machine.h"
#include "driver/pipeline.h"
#include "grader/suite/case.h"
#include "platform/stack.h"
#include "reference/evaluator.h"
#include "tests/harness/catch.h"
#include "tests/harness/shared.h"

namespace djc::grader {
namespace {

using namespace reference;

constexpr std::uint64_t kMaxSteps = 4'000'000'000;

void checkRun(const std::string& what, const Behaviour& actual, const Expectation& expected) {
  const auto* behaviour = std::get_if<Behaviour>(&expected);
  const std::size_t focus = behaviour != nullptr ? firstDifference(actual, *behaviour) : 0;
  INFO(what << " " << describe(actual, focus));
  INFO("expected: " << (behaviour != nullptr ? describe(*behaviour, focus) : toText(expected)));
  CHECK(satisfies(actual, expected));
}

void checkCase(const Case& tested) {
  INFO(tested.path << ".dj");
  REQUIRE(tested.expected);
  const Edition edition = tested.flags.edition();
  const Source source(tested.name + ".dj", tested.source);
  const Outcome<CheckedProgram> checked = checkSource(source, edition);
  if (!checked.value) {
    const Rejection rejection{checked.stage(), checked.line(source)};
    INFO(toText(rejection) << checked.diagnostics.all().front().message);
    CHECK(satisfies(rejection, *tested.expected));
    return;
  }
  const Evaluation evaluation =
      reference::evaluate(*checked.value, tested.input, runOnLargeStack, {.maxSteps = kMaxSteps});
  if (!evaluation.dependsOnLayout && !evaluation.eitherMayRunOut) {
    checkRun("the evaluator", evaluation.behaviour, *tested.expected);
  }
  for (const bool optimise : {false, true}) {
    const std::string level = optimise ? "the default level" : "-O0";
    try {
      const CompiledProgram compiled = generateCode(*checked.value, {optimise, edition.branchesOnGreater, true});
      const Source dism(tested.name + ".dism", toDismText(compiled, source));
      checkRun(level, simulate(dism, edition, tested.input, kMaxSteps).behaviour, *tested.expected);
    } catch (const std::logic_error& error) {
      FAIL_CHECK(level << " throws: " << error.what());
    }
  }
  const Source dism(tested.name + ".dism",
                    djc::toText(course::list(course::generate(*checked.value, edition), source)));
  checkRun("--layout=course", simulate(dism, edition, tested.input, kMaxSteps).behaviour, *tested.expected);
}

void checkSuite(const std::string& folder) {
  std::vector<Case> cases = readSuite(folder);
  // The programs that measure compile time have no expected output.
  std::erase_if(cases, [](const Case& read) { return read.name.starts_with("scale/"); });
  REQUIRE(!cases.empty());
  for (const Case& tested : cases) checkCase(tested);
}

}  // namespace

TEST_CASE("our own cases", "[own]") { checkSuite("tests/cases"); }

TEST_CASE("the course's examples", "[shared]") {
  SKIP_WITHOUT_SHARED();
  checkSuite("../shared/course-suite");
}

TEST_CASE("the hard corners of the language", "[shared]") {
  SKIP_WITHOUT_SHARED();
  checkSuite("../shared/corners");
}

TEST_CASE("the benchmarks, on their small inputs", "[shared]") {
  SKIP_WITHOUT_SHARED();
  checkSuite("../shared/bench");
}

}  // namespace djc::grader
