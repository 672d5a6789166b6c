// No pass may rely on another that --skip can leave out.
#include "codegen/codegen.h"
#include "driver/pipeline.h"
#include "reference/behaviour.h"
#include "reference/generator/generator.h"
#include "tests/differential/comparison.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

// How far a run gets before memory runs out depends on its frames, so two such runs need only agree that far.
std::string differenceOf(const reference::Behaviour& one, const reference::Behaviour& other) {
  const std::size_t focus = firstDifference(one, other);
  const bool bothRunOut = isOutOfMemory(one) && isOutOfMemory(other);
  if (one == other || (bothRunOut && focus == std::min(one.printed.size(), other.printed.size()))) return "";
  return "it " + describe(one, focus) + ", but with every pass it " + describe(other, focus);
}

}  // namespace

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
    const auto behaviourWith = [&](const CodegenOptions& options) {
      return reference::simulate(generateCode(*checked.value, options).program, program.input, kMaxSteps).behaviour;
    };
    const std::string difference =
        differenceOf(behaviourWith({.verify = true, .skippedPasses = {skipped}}), behaviourWith({}));
    INFO(difference);
    CHECK(difference.empty());
  }
}

}  // namespace djc::testing
