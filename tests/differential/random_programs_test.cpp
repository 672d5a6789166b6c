// Random programs of every edition must behave alike in the evaluator, at -O0, at the default level and at a mix.
//
// DJC_FUZZ_COUNT sets how many are tried, and DJC_FUZZ_SEED the first seed. `make fuzz` tries 100,000.
#include <fmt/format.h>

#include <cstdio>

#include "reference/generator/generator.h"
#include "tests/differential/comparison.h"
#include "tests/harness/catch.h"

namespace djc::testing {

TEST_CASE("random programs behave as the evaluator says", "[random]") {
  constexpr std::uint64_t kMostFailuresShown = 3;
  const Seeds seeds = seedsToTry();
  std::uint64_t failures = 0;
  std::uint64_t setAside = 0;
  for (std::uint64_t seed = seeds.first; seed < seeds.first + seeds.count && failures < kMostFailuresShown; ++seed) {
    INFO("DJC_FUZZ_SEED=" << seed);  // Catch2 shows this if the compiler crashes.
    const Edition edition = editionFor(seed);
    const reference::GeneratedProgram program = reference::generateProgram(seed, {edition});
    const Comparison comparison = compare(program.source, edition, program.input, kUsualSteps, depthFor(seeds, seed));
    if (comparison.result == Comparison::Result::SetAside) ++setAside;
    if (comparison.kind.empty()) continue;
    ++failures;
    // Printed directly, since Catch2 would break the program's long lines.
    fmt::print("DJC_FUZZ_SEED={}: {}\n", seed, explain(program.source, edition, program.input, comparison));
    std::fflush(stdout);
  }
  fmt::print("{} random programs, {} set aside as too long or near the memory limit\n", seeds.count, setAside);
  CHECK(failures == 0);
  CHECK(setAside <= 1 + seeds.count / 100);
}

}  // namespace djc::testing
