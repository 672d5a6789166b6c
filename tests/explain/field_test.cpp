// Real compilers from the course, as recorded in ../shared/field.
#include <fmt/format.h>

#include "driver/pipeline.h"
#include "grader/suite/case.h"
#include "tests/explain/subject.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"
#include "tests/harness/shared.h"

namespace djc::testing {
namespace {

// Does what `replay` does, for all the cases at once: writes NAME.dism for each.
constexpr std::string_view kUnpack = R"(
import gzip, json, pathlib, runpy, sys
field = pathlib.Path(sys.argv[1])
key = runpy.run_path(str(field / "replay"))["key"]
runs = json.loads(gzip.decompress((field / "recordings" / f"{sys.argv[2]}.json.gz").read_bytes()))
for source in (field / "suite").rglob("*.dj"):
    if dism := runs.get(key(source.read_bytes()), {}).get("dism"):
        target = source.relative_to(field / "suite").with_suffix(".dism")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(dism.encode("latin-1"))
)";

}  // namespace

TEST_CASE("no run that a real compiler gets right is blamed, and each that it gets wrong is") {
  SKIP_WITHOUT_SHARED();
  const std::string year = GENERATE("2016", "2017", "2020", "2022");
  const Scratch scratch;
  scratch.write("unpack.py", kUnpack);
  REQUIRE(
      scratch.run(fmt::format("python3 unpack.py {} generator-{}", shellWord(repositoryPath("../shared/field")), year))
          .status == 0);
  const std::string failures =
      "\n" + contentsOf(repositoryPath("../shared/field/recordings/generator-" + year + ".fails"));
  const Edition edition = *findEdition(year);

  int passes = 0;
  for (const grader::Case& read : grader::readSuite(repositoryPath("../shared/field/suite"))) {
    if (!scratch.has(read.name + ".dism") || !checkSource({"", read.source}, edition).value) continue;
    INFO(year << " " << read.name);
    Subject subject(read.source, edition, read.input);
    subject.maxSteps = 100'000'000;
    const dism::Program dism = loadDism(scratch.read(read.name + ".dism"));
    const reference::Explanation explanation = subject.explain(dism);
    if (failures.find("\n" + read.name + "\n") != std::string::npos) {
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
