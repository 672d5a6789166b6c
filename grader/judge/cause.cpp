// Following a run takes some ten times as long as making it, so a long one is left to `dj-grade explain`. The lines
// name the case and not its path, since students may read them.
#include "grader/judge/cause.h"

#include <fmt/format.h>

#include "driver/pipeline.h"
#include "reference/explain/report.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::string_view kCauseLabel = "\ncause:    ";
constexpr std::uint64_t kMostEvaluatorSteps = 1'000'000;
constexpr std::size_t kMostNumbersShown = 20;

std::string describeInput(const Question& question) {
  std::vector<std::string_view> numbers = splitWords(question.asked.input);
  if (numbers.empty()) return "";
  const bool isLong = numbers.size() > kMostNumbersShown;
  numbers.resize(std::min(numbers.size(), kMostNumbersShown));
  return fmt::format("\ninput:    {}{}", joinWords(numbers).substr(0, 12 * kMostNumbersShown), isLong ? " ..." : "");
}

}  // namespace

Verdict withCause(Verdict verdict, const std::optional<Source>& dism, const Question& question, const Rules& rules) {
  const bool isOfARun =
      verdict.fault == Fault::WrongResult || verdict.fault == Fault::BadDism || verdict.fault == Fault::Endless;
  if (!isOfARun || !dism) return verdict;
  verdict.explanation += describeInput(question);
  const Source source(question.asked.name + ".dj", question.asked.source);
  const Outcome<CheckedProgram> checked = checkSource(source, question.edition);
  const dism::LoadResult loaded = dism::load(*dism, reference::branchesOf(question.edition));
  if (!checked.value || loaded.error) return verdict;
  if (question.evaluatorSteps > kMostEvaluatorSteps) {
    verdict.explanation += fmt::format("{}not looked for, since the run is long", kCauseLabel);
    return verdict;
  }

  const reference::Trial trial{*checked.value,  question.edition,           loaded.program,      question.asked.input,
                               runOnLargeStack, stepLimit(question, rules), rules.exactHaltCodes};
  const reference::Explanation explanation = reference::explain(trial);
  if (!explanation.departure) return verdict;
  verdict.explanation += std::string(kCauseLabel) + summarise(*explanation.departure, source);
  if (explanation.departure->doubt.empty())
    verdict.symptom = "the code is wrong for one kind of construct, " + explanation.departure->symptom;
  if (explanation.actual.ending == reference::Ending::Faulted) {
    // Of the simulator's report, the heading and the excerpt.
    const std::string fault = reportFault(trial, dism::Listing(*dism, loaded), false);
    verdict.explanation += "\nfault:    " + fault.substr(0, fault.find("\nregisters:"));
  }
  return verdict;
}

std::string linesToExplain(const std::string& explanation, const std::string& command, const std::string& path) {
  if (explanation.find(kCauseLabel) == std::string::npos) return "";
  const std::string file = printable(fileWord(path));
  return fmt::format("\nexplain:  {0} {1}\ndebug:    {0} --debug {1}", printable(command), file);
}

}  // namespace djc::grader
