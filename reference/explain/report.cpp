// The first line is all that an editor or a list of failures needs. Each part after it is left out if it is empty.
#include "reference/explain/report.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/course/stack_machine.h"
#include "reference/explain/student_run.h"
#include "runtime/engines/runner.h"
#include "runtime/reports/fault_report.h"
#include "support/excerpt.h"
#include "support/text.h"

namespace djc::reference {
namespace {

constexpr std::size_t kMostModelLines = 40;
constexpr std::size_t kLongestQuotation = 40;

// A short gap, such as the `hlt` that a check jumps over, is quicker to read than to mark.
constexpr Word kLongestGapShown = 3;

std::string listInstructions(const Departure& departure, const dism::Listing& dism) {
  if (departure.instructions.empty()) return "";
  std::string text =
      fmt::format("\nWhat ran in {}, up to step {}:\n", printable(dism.source().name()), departure.steps.back().end);
  const auto add = [&](Word address, char mark) {
    const dism::Label* label = dism::labelBefore(dism.program(), address);
    const std::string name = label != nullptr && label->address == address ? "#" + label->name + ":" : "";
    text += fmt::format("{:>5} {} {:<12} {}\n", dism.lineOf(address), mark, name, dism.textOf(address));
  };
  Word next = departure.instructions.front();
  for (const Word address : departure.instructions) {
    if (address < next || address > next + kLongestGapShown) {
      text += "  ...\n";
    } else {
      for (; next < address; ++next) add(next, ':');
    }
    add(address, '|');
    next = address + 1;
  }
  return text;
}

std::string quoteShortly(const Source& source, Span span) {
  const std::string_view whole = source.text(span);
  const std::string_view start = whole.substr(0, std::min(whole.find_first_of("\r\n/"), kLongestQuotation));
  return printable(start) + (start.size() < whole.size() ? " ..." : "");
}

std::string drawStack(const StackPicture& stack, const Source& source) {
  std::string text = fmt::format("\nThe top of the stack after step {}:\n", stack.step);
  const auto add = [&](std::string_view name, const std::string& expected, const std::string& found,
                       const std::string& remark) {
    const std::string line = fmt::format("  {:<10}{:>12}{:>12}   {}", name, expected, found, remark);
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  };
  add("", "expected", "found", "");
  for (const StackWord& word : stack.words) {
    const std::string unknown = word.address > stack.expectedPointer ? "any" : "-";
    add(fmt::format("M[{}]", word.address), word.expected ? std::to_string(*word.expected) : unknown,
        word.found ? std::to_string(*word.found) : "-",
        word.valueOf.empty() ? "" : "the value of " + quoteShortly(source, word.valueOf));
  }
  add("SP", std::to_string(stack.expectedPointer), std::to_string(stack.foundPointer), "");
  return text;
}

std::string listModels(const Departure& departure, const Trial& trial, const Source& source) {
  if (departure.models.empty()) return "";
  const course::StackCode code = course::generate(trial.program, trial.edition);
  std::string text;
  for (const Span span : departure.models) {
    const std::vector<std::string> lines = course::listConstruct(code, source, span);
    if (lines.empty()) continue;
    text += fmt::format("\nWhat `djc --layout=course` emits for `{}` on line {}:\n", quoteShortly(source, span),
                        source.lineOf(span.begin));
    for (std::size_t index = 0; index < std::min(lines.size(), kMostModelLines); ++index)
      text += "  " + lines[index] + "\n";
    if (lines.size() > kMostModelLines) text += "  ...\n";
  }
  return text;
}

std::string compareRuns(const Explanation& explanation) {
  const std::size_t focus = firstDifference(explanation.actual, explanation.expected);
  return fmt::format("The DJ program {}.\nThe DISM {}.\n", describe(explanation.expected, focus),
                     printable(describe(explanation.actual, focus)));
}

}  // namespace

std::string summarise(const Departure& departure, const Source& source) {
  return fmt::format("{}: {}{}", describePlace(source, departure.span.begin),
                     departure.doubt.empty() ? "" : "(unsure) ", printable(departure.message));
}

std::string reportFault(const Trial& trial, const dism::Listing& dism, bool colour) {
  const dism::RunOptions options{.maxSteps = trial.maxSteps};
  const dism::MachinePointer machine = dism::makeMachine();
  dism::MemoryConsole console(trial.input);
  const dism::Outcome outcome = dism::Runner(trial.dism, options).run(*machine, console, options.maxSteps);
  const dism::Replay replay = dism::replay(trial.dism, lockstep::numbersIn(trial.input), options);
  return dism::reportFault(dism, outcome, *machine, replay.lastJumps, colour);
}

std::string report(const Explanation& explanation, const Trial& trial, const Source& source, const dism::Listing& dism,
                   bool colour) {
  if (explanation.verdict == Explanation::Verdict::Right) {
    return fmt::format("The run is right: it {}.\n", describe(explanation.actual));
  }
  if (!explanation.departure) {
    return fmt::format("Nothing is seen to go wrong, but {}.\n{}", explanation.whyUnknown, compareRuns(explanation));
  }
  const Departure& departure = *explanation.departure;
  std::string text = renderMessage(source, departure.span, Severity::Error, printable(departure.message), colour);
  if (!departure.help.empty()) text += renderHelp(departure.help, colour);
  if (!departure.doubt.empty()) text += fmt::format("      = unsure: {}\n", departure.doubt);
  if (const std::optional<Note>& later = departure.consequence) {
    text += renderMessage(source, later->span, Severity::Note, "it shows later: " + printable(later->message), colour);
  }
  text += "\n" + compareRuns(explanation);
  if (explanation.actual.ending == Ending::Faulted) text += reportFault(trial, dism, colour);
  text += listInstructions(departure, dism);
  if (departure.stack) text += drawStack(*departure.stack, source);
  return text + listModels(departure, trial, source);
}

}  // namespace djc::reference
