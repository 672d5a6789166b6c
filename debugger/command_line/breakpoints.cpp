// The commands that say where the program is to stop.
#include <fmt/format.h>

#include <utility>

#include "debugger/command_line/commands.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::debugger {
namespace {

// What comes before the word `if`, and the condition after it.
std::pair<std::string_view, std::string_view> splitAtIf(std::string_view text) {
  for (std::size_t at = text.find("if"); at != std::string_view::npos; at = text.find("if", at + 1)) {
    const std::string_view after = text.substr(at + 2);
    const bool startsWord = at == 0 || text[at - 1] == ' ' || text[at - 1] == '\t';
    if (!startsWord || (!after.empty() && after.find_first_of(" \t(") != 0)) continue;
    if (trimmed(after).empty()) throw Refusal("Expected a condition after `if`.");
    return {trimmed(text.substr(0, at)), after};
  }
  return {text, ""};
}

std::string describeCondition(const Breakpoint& breakpoint) {
  return breakpoint.condition ? " if " + printable(breakpoint.condition->text) : "";
}

Breakpoint& breakpointNumbered(Context& context, std::string_view word) {
  Breakpoint* breakpoint = context.session.findBreakpoint(toNumber<Word>(word).value_or(0));
  if (breakpoint == nullptr) throw Refusal(fmt::format("There is no breakpoint {}.", quote(word)));
  return *breakpoint;
}

// Removes the number from the front of the arguments.
Breakpoint& takeBreakpoint(Context& context, std::string_view& arguments) {
  const std::string_view word = arguments.substr(0, arguments.find_first_of(" \t"));
  arguments = trimmed(arguments.substr(word.size()));
  return breakpointNumbered(context, word);
}

// Those that are named, or all.
std::vector<Word> numbersIn(Context& context, std::string_view arguments) {
  std::vector<Word> numbers;
  for (const std::string_view word : splitWords(arguments)) numbers.push_back(breakpointNumbered(context, word).number);
  if (!numbers.empty()) return numbers;
  for (const auto& breakpoint : context.session.breakpoints()) numbers.push_back(breakpoint->number);
  return numbers;
}

template <bool kIsTemporary>
void addBreakpoint(Context& context, std::string_view arguments) {
  const auto [location, condition] = splitAtIf(arguments);
  Breakpoint& breakpoint = context.session.addBreakpoint(location.empty() ? "*$pc" : location, condition);
  breakpoint.isTemporary = kIsTemporary;
  context.out.print("{} {} ", kIsTemporary ? "Temporary breakpoint" : "Breakpoint", breakpoint.number);
  if (breakpoint.isPending()) {
    context.out.print("is pending: the code of {} will be known once a run has reached it.\n", quote(location));
  } else {
    context.out.print("is set at {}{}\n", context.target().describeCode(*breakpoint.address),
                      describeCondition(breakpoint));
  }
}

void addWatchpoint(Context& context, std::string_view arguments) {
  const auto [expression, condition] = splitAtIf(arguments);
  const Breakpoint& watchpoint = context.session.addWatchpoint(expression, context.frame, condition);
  context.out.print("Watchpoint {} is set on {}, which is {}\n", watchpoint.number, printable(watchpoint.text),
                    context.session.describer().describe(*watchpoint.watched));
}

void setCondition(Context& context, std::string_view arguments) {
  Breakpoint& breakpoint = takeBreakpoint(context, arguments);
  context.session.setCondition(breakpoint, arguments);
  context.out.print("Breakpoint {} now {}\n", breakpoint.number,
                    breakpoint.condition ? "stops only" + describeCondition(breakpoint) : "has no condition.");
}

void ignore(Context& context, std::string_view arguments) {
  Breakpoint& breakpoint = takeBreakpoint(context, arguments);
  const std::optional<Word> count = toNumber<Word>(arguments);
  if (!count) throw Refusal("Usage: ignore NUMBER COUNT");
  breakpoint.ignoreCount = *count;
  context.out.print("Breakpoint {} will be passed {} time{} before it stops.\n", breakpoint.number, *count,
                    *count == 1 ? "" : "s");
}

void deleteBreakpoints(Context& context, std::string_view arguments) {
  for (const Word number : numbersIn(context, arguments)) context.session.deleteBreakpoint(number);
}

template <bool kIsEnabled>
void setEnabled(Context& context, std::string_view arguments) {
  for (const Word number : numbersIn(context, arguments))
    context.session.findBreakpoint(number)->isEnabled = kIsEnabled;
}

void showBreakpoints(Context& context, std::string_view /*arguments*/) {
  if (context.session.breakpoints().empty()) context.out.write("There are no breakpoints or watchpoints.\n");
  for (const auto& breakpoint : context.session.breakpoints()) {
    std::string text =
        breakpoint->address ? context.target().describeCode(*breakpoint->address) : printable(breakpoint->text);
    text += describeCondition(*breakpoint);
    if (breakpoint->isPending()) text += "; pending";
    if (breakpoint->isTemporary) text += "; temporary";
    if (!breakpoint->isEnabled) text += "; disabled";
    if (breakpoint->ignoreCount > 0) text += fmt::format("; ignores the next {}", breakpoint->ignoreCount);
    context.out.print("{:<3} {} {}\n", breakpoint->number, breakpoint->watched ? "watchpoint on" : "breakpoint at",
                      text);
  }
}

}  // namespace

std::vector<Command> breakpointCommands(const Target& /*target*/) {
  return {
      {"break", "b", "[LOCATION] [if VALUE]", "Stop there, or here", addBreakpoint<false>},
      {"tbreak", "tb", "[LOCATION] [if VALUE]", "The same, but only once", addBreakpoint<true>},
      {"watch", "w", "VALUE [if VALUE]", "Stop when a register, or the word at an address, changes", addWatchpoint},
      {"condition", "", "NUMBER [VALUE]", "Give a breakpoint a condition, or take it away", setCondition},
      {"ignore", "", "NUMBER COUNT", "Pass a breakpoint COUNT times before it stops", ignore},
      {"delete", "d", "[NUMBER...]", "Delete these breakpoints and watchpoints, or all", deleteBreakpoints},
      {"disable", "", "[NUMBER...]", "Keep them, but do not stop at them", setEnabled<false>},
      {"enable", "", "[NUMBER...]", "Stop at them again", setEnabled<true>},
      {"info breakpoints", "", "", "List the breakpoints and watchpoints", showBreakpoints},
  };
}

}  // namespace djc::debugger
