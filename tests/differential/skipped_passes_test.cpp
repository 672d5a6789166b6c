// No pass may rely on another that --skip can leave out.
#include "codegen/codegen.h"
#include "driver/pipeline.h"
#include "reference/behaviour.h"
#include "reference/generator/generator.h"
#include "tests/differential/comparison.h"
#include "tests/harness/catch.h"

namespace djc::testing {

TEST_CASE("leaving a pass out does not change what a random program does", "[random]") {
  constexpr std::uint64_t kMaxSteps = 100'000'000;
  const std::vector<std::string_view> passes = optionalPassNames();
  const Seeds seeds = seedsToTry(10);
  for (std::uint64_t seed = seeds.first; seed < seeds.first + seeds.count; ++seed) {
    const std::string skipped(passes[seed % passes.size()]);
    INFO("DJC_FUZZ_SEED=" << seed << " without " << skipped);
    const reference::GeneratedProgram program = reference::generateProgram(seed, {defaultEdition()});
    const Outcome<CheckedProgram> checked = checkSource({"program.dj", program.source}, defaultEdition());
    REQUIRE(checked.value);
    const auto printedWith = [&](const CodegenOptions& options) {
      return reference::simulate(generateCode(*checked.value, options).program, program.input, kMaxSteps)
          .behaviour.printed;
    };
    CHECK(printedWith({.verify = true, .skippedPasses = {skipped}}) == printedWith({}));
  }
}

}  // namespace djc::testing
