// Each level is compiled with the verifier on, written as text, loaded again and run.
#include "tests/differential/comparison.h"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>

#include "codegen/codegen.h"
#include "codegen/course/stack_machine.h"
#include "driver/pipeline.h"
#include "platform/stack.h"
#include "reference/reducer/reducer.h"
#include "support/numbers.h"
#include "support/words.h"

namespace djc::testing {
namespace {

using Result = Comparison::Result;

constexpr std::uint64_t kUsualCount = 1000;

bool agree(reference::Behaviour actual, const reference::Evaluation& evaluation) {
  const reference::Behaviour& expected = evaluation.behaviour;
  if (evaluation.eitherMayRunOut && isOutOfMemory(actual)) actual.haltCode = expected.haltCode;
  return actual == expected;
}

std::uint64_t stepsAllowedFor(const reference::Evaluation& evaluation) { return 1'000'000 + 200 * evaluation.steps; }

// How the run of a .dism file differs from the evaluation, if it does.
std::optional<std::string> runDiffers(const std::string& text, const Edition& edition, std::string_view input,
                                      const reference::Evaluation& evaluation) {
  const reference::Behaviour actual =
      reference::simulate({"program.dism", text}, edition, input, stepsAllowedFor(evaluation)).behaviour;
  if (agree(actual, evaluation)) return std::nullopt;
  const std::size_t focus = firstDifference(actual, evaluation.behaviour);
  return fmt::format("it {}\nbut the evaluator {}", describe(actual, focus), describe(evaluation.behaviour, focus));
}

bool defaultLevelAgrees(const CheckedProgram& program, const Edition& edition, std::string_view input,
                        const reference::Evaluation& evaluation) {
  const CompiledProgram compiled = generateCode(program, {.branchOnGreater = edition.branchesOnGreater});
  return agree(reference::simulate(compiled.program, input, stepsAllowedFor(evaluation)).behaviour, evaluation);
}

void compareLevel(const CheckedProgram& program, const Source& source, const Edition& edition, std::string_view input,
                  CodegenOptions options, Comparison& comparison) {
  const auto disagree = [&](std::string_view kind, const std::string& detail) {
    comparison.result = Result::Disagree;
    comparison.kind = fmt::format("{} {}",
                                  !options.optimise                    ? "-O0"
                                  : options.unoptimisedMethods.empty() ? "the default level"
                                                                       : "a mix of both levels",
                                  kind);
    comparison.detail = detail;
  };
  try {
    options.branchOnGreater = edition.branchesOnGreater;
    options.verify = true;
    const std::string text = toDismText(generateCode(program, options), source);
    if (const std::optional<std::string> difference = runDiffers(text, edition, input, comparison.evaluation)) {
      return disagree("runs wrongly", *difference);
    }
    options.verify = false;
    if (options.optimise && options.unoptimisedMethods.empty() &&
        text != toDismText(generateCode(program, options), source)) {
      disagree("is not repeatable", "compiling twice gives two texts");
    }
  } catch (const std::exception& error) {
    disagree("throws", error.what());
  }
}

void compareCourseLayout(const CheckedProgram& program, const Source& source, const Edition& edition,
                         std::string_view input, Comparison& comparison) {
  const std::string text = toText(course::list(course::generate(program, edition), source));
  if (const std::optional<std::string> difference = runDiffers(text, edition, input, comparison.evaluation)) {
    comparison.result = Result::Disagree;
    comparison.kind = "--layout=course runs wrongly";
    comparison.detail = *difference;
  }
}

// The optimiser leaves a method unoptimised only when it is huge, which a random one never is. The choice goes by name,
// so that it stays the same while a program is reduced.
CodegenOptions mixedLevels(const CheckedProgram& program) {
  CodegenOptions options;
  for (const MethodId method : program.symbols.methods.ids()) {
    if (std::hash<std::string>()(program.symbols.fullNameOf(method)) % 3 == 0)
      options.unoptimisedMethods.push_back(method);
  }
  return options;
}

std::uint64_t fromEnvironment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : toNumber<std::uint64_t>(text).value();
}

}  // namespace

Comparison compare(const std::string& source, const Edition& edition, std::string_view input, std::uint64_t maxSteps,
                   Depth depth) {
  const Source file("program.dj", source);
  const Outcome<CheckedProgram> checked = checkSource(file, edition);
  if (!checked.value) {
    return {Result::Rejected, "the front end rejects it",
            fmt::format("line {}: {}", checked.line(file), checked.diagnostics.all().front().message)};
  }
  Comparison comparison{.evaluation = reference::evaluate(
                            *checked.value, input, runOnLargeStack,
                            {.maxSteps = maxSteps, .hasParameterLists = edition.has(Feature::ParameterLists)})};
  if (comparison.evaluation.dependsOnLayout || comparison.evaluation.behaviour.ending == reference::Ending::TooLong) {
    comparison.result = Result::SetAside;
    return comparison;
  }
  // A program that disagrees goes on to the thorough comparison, which says how.
  if (depth == Depth::Quick && defaultLevelAgrees(*checked.value, edition, input, comparison.evaluation)) {
    return comparison;
  }
  for (const CodegenOptions& options :
       {CodegenOptions{.optimise = false}, CodegenOptions{}, mixedLevels(*checked.value)}) {
    if (comparison.result == Result::Agree) compareLevel(*checked.value, file, edition, input, options, comparison);
  }
  if (comparison.result == Result::Agree) compareCourseLayout(*checked.value, file, edition, input, comparison);
  return comparison;
}

std::string explain(const std::string& source, const Edition& edition, std::string_view input,
                    const Comparison& found) {
  const std::uint64_t maxSteps = 2 * found.evaluation.steps + 1000;
  const auto showsFault = [&](const std::string& smaller) {
    return compare(smaller, edition, input, maxSteps).kind == found.kind;
  };
  const std::string reduced =
      found.result == Result::Disagree ? reference::reduce(source, edition, showsFault) : source;
  const Comparison last = compare(reduced, edition, input, maxSteps);
  std::vector<std::string_view> numbers = splitWords(input);
  numbers.resize(last.evaluation.numbersRead);
  std::string read;
  for (const std::string_view number : numbers) read += fmt::format(" {}", number);
  return fmt::format("{}: {}\noptions: --edition={} --branch={}\ninput:{}\n{}", last.kind, last.detail, edition.name,
                     edition.branchesOnGreater ? "bgt" : "blt", read, reduced);
}

Seeds seedsToTry(std::uint64_t rarity) {
  return {fromEnvironment("DJC_FUZZ_SEED", 1), (fromEnvironment("DJC_FUZZ_COUNT", kUsualCount) + rarity - 1) / rarity};
}

Depth depthFor(const Seeds& seeds, std::uint64_t seed) {
  return seed - seeds.first < kUsualCount || seed % 10 == 0 ? Depth::Thorough : Depth::Quick;
}

Edition editionFor(std::uint64_t seed) {
  const std::span<const Edition> editions = allEditions();
  Edition edition = editions[seed % editions.size()];
  edition.branchesOnGreater = seed / editions.size() % 2 == 1;
  return edition;
}

}  // namespace djc::testing
