// Real compilers from the course, as recorded in ../shared/field.
#include "driver/pipeline.h"
#include "grader/suite/case.h"
#include "tests/explain/subject.h"
#include "tests/grader/recording.h"
#include "tests/harness/shared.h"

namespace djc::testing {

TEST_CASE("no run that a real compiler gets right is blamed, and each that it gets wrong is") {
  SKIP_WITHOUT_SHARED();
  const std::string year = GENERATE("2016", "2017", "2020", "2022");
  const Recording recording("generator-" + year);
  const Edition edition = *findEdition(year);

  int passes = 0;
  for (const grader::Case& read : grader::readSuite(recording.suite)) {
    const std::string path = "dism/" + read.name + ".dism";
    if (!recording.has(path) || !checkSource({"", read.source}, edition).value) continue;
    INFO(year << " " << read.name);
    Subject subject(read.source, edition, read.input);
    subject.maxSteps = 100'000'000;
    const dism::Program dism = loadDism(recording.read(path));
    const reference::Explanation explanation = subject.explain(dism);
    if (recording.getsWrong(read.name)) {
      CHECK(explanation.departure);
    } else if (grader::satisfies(explanation.actual, *read.expected)) {
      ++passes;
      CHECK(!explanation.departure);
      // The harder test: had the run gone wrong at its very end, nothing before that would have been blamed. The
      // compiler of 2022 passes some cases by luck, with no code for most of the program.
      if (year != "2022" && explanation.actual.haltCode != 77 && explanation.actual.haltCode != 66) {
        CHECK(subject.map(dism).rightUntil == UINT64_MAX);
      }
    }
  }
  CHECK(passes > 20);
}

}  // namespace djc::testing
