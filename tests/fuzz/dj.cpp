// Takes any text through the whole compiler. What is accepted must run, at both levels, as the evaluator says.
//
// The length of the text picks the edition, so that a seed is just a program.
#include "codegen/codegen.h"
#include "driver/pipeline.h"
#include "driver/report.h"
#include "editor/explorer/page.h"
#include "platform/stack.h"
#include "reference/evaluator.h"
#include "tests/fuzz/fuzzing.h"

namespace djc::fuzzing {
namespace {

constexpr std::string_view kEditions[] = {"2024", "all", "2016", "2021", "2024", "all", "2023"};
constexpr std::string_view kInput = "3 1 0 2 7 2147483647 1 0 5 4 3 2 1 0";
constexpr std::uint64_t kMaxExpressions = 2000;
constexpr std::uint64_t kMaxSteps = 1000 * kMaxExpressions;

void compileAndRun(const Source& source, const Edition& edition, const CheckedProgram& checked) {
  const reference::Evaluation expected =
      reference::evaluate(checked, kInput, runOnLargeStack, {.maxSteps = kMaxExpressions});
  for (const bool optimise : {false, true}) {
    const CodegenOptions options{.optimise = optimise, .branchOnGreater = edition.branchesOnGreater, .verify = true};
    const Source dism("fuzz.dism", toDismText(generateCode(checked, options), source));
    if (expected.behaviour.ending == reference::Ending::TooLong || expected.peakMemory > reference::kSafeMemory)
      continue;
    require(reference::simulate(dism, edition, kInput, kMaxSteps).behaviour == expected.behaviour,
            "the code does what the source says");
  }
}

// These compile the program several times more, so only one input in four pays for them.
void printStages(const Source& source, const Edition& edition, const Outcome<CheckedProgram>& checked) {
  compileTo(source, edition, Product::Tokens);
  compileTo(source, edition, Product::Tree);
  compileTo(source, edition, Product::TreeDot);
  compileTo(source, edition, Product::Symbols);
  editor::toExplorerPage(source, edition, {});
  if (checked.value) toCfgDot(*checked.value, {});
}

void compile(const Source& source, const Edition& edition) {
  const Outcome<CheckedProgram> checked = checkSource(source, edition);
  require(checked.value.has_value() == checked.diagnostics.empty(), "a rejection has a reason");
  if (source.text().size() % 4 == 0) printStages(source, edition, checked);
  if (checked.value) return compileAndRun(source, edition, *checked.value);
  require(reportAsText(checked.diagnostics, source, false).find('\x1B') == std::string::npos,
          "a source cannot control the terminal");
  reportAsJson(checked.diagnostics, source);
  reportAsCourse(checked.diagnostics, source);
}

}  // namespace

void fuzz(std::string_view input) {
  runOnLargeStack([&] {
    compile(Source("fuzz.dj", std::string(input)), *findEdition(kEditions[input.size() % std::size(kEditions)]));
    return 0;
  });
}

}  // namespace djc::fuzzing
