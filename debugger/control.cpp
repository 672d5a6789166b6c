// The commands that move the program, forward and back, and those that say where it is to stop.
#include <fmt/format.h>

#include <algorithm>

#include "debugger/debugger.h"
#include "platform/files.h"
#include "runtime/reports/fault_report.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::dism {

void Debugger::addControlCommands() {
  using enum Command::Repeat;
  const auto moving = [this](const std::function<Stop()>& once) {
    return [this, once](std::string_view count) { move(count, once); };
  };
  const Goal anywhere = {[] { return true; }};
  add({"run", "r", "[< FILE]", "Start the program afresh, with its input from FILE", Never,
       [this](std::string_view arguments) { run(arguments); }});
  add({"continue", "c", "", "Run on to the next stop", Again, moving([this] { return execution_.goForward(); })});
  add({"stepi", "si", "[COUNT]", "Execute one instruction", Again,
       moving([this, anywhere] { return execution_.goForward(anywhere); })});
  add({"reverse-continue", "rc", "", "Run backwards to the last stop", Again,
       moving([this] { return execution_.goBack(); })});
  add({"reverse-stepi", "rsi", "[COUNT]", "Take one instruction back", Again, [this](std::string_view arguments) {
         const std::uint64_t count = countIn(arguments, 1);
         const std::uint64_t now = timeline_.now();
         move("", [&] {
           const Stop stop = execution_.goBack({}, now - std::min(count, now));
           return stop.reason == Stop::Reason::Beginning && count <= now ? Stop{} : stop;
         });
       }});
  add({"break", "b", "[LINE | LABEL | *ADDRESS]", "Stop there, or here", Never,
       [this](std::string_view location) { addBreakpoint(location); }});
  add({"watch", "w", "VALUE", "Stop when a register, or the word at an address, changes", Never,
       [this](std::string_view expression) { addWatchpoint(expression); }});
  add({"delete", "d", "[NUMBER...]", "Delete these breakpoints and watchpoints, or all", Never,
       [this](std::string_view numbers) { deleteBreakpoints(numbers); }});
  add({"info breakpoints", "", "", "List the breakpoints and watchpoints", Never, [this](auto) { showBreakpoints(); }});
}

void Debugger::restart(std::string_view arguments) {
  constexpr std::size_t kLargestInput = std::size_t{1} << 28;
  std::optional<std::string> path = inputPath_;
  if (!arguments.empty()) {
    path = trimmed(arguments.substr(1));
    if (arguments[0] != '<' || path->empty()) throw CommandError(fmt::format("Usage: {} [< FILE]", commandName_));
    const bool isQuoted =
        path->size() > 2 && path->front() == path->back() && (path->front() == '"' || path->front() == '\'');
    if (isQuoted) path = path->substr(1, path->size() - 2);
    if (path == kStandardStream) path.reset();
  }
  dialogue_.restartInput(path ? std::optional(readFile(*path, kLargestInput)) : std::nullopt);
  inputPath_ = path;
  timeline_.restart();
  std::erase_if(execution_.breakpoints(), [](const Breakpoint& breakpoint) { return breakpoint.depth > 0; });
}

void Debugger::run(std::string_view arguments) {
  restart(arguments);
  const Breakpoint* atStart = execution_.breakpointHere();
  move("", [&] { return atStart != nullptr ? Stop{Stop::Reason::Breakpoint, atStart} : execution_.goForward(); });
}

void Debugger::move(std::string_view count, const std::function<Stop()>& once) {
  Stop stop;
  for (Word left = countIn(count, 1); left > 0 && stop.reason == Stop::Reason::Goal; --left) stop = once();
  nextListed_ = {};
  report(stop);
  showPosition();
}

void Debugger::report(const Stop& stop) {
  const Breakpoint* breakpoint = stop.breakpoint;
  switch (stop.reason) {
    case Stop::Reason::Goal: return;
    case Stop::Reason::Breakpoint:
      return out().print("Breakpoint {} at {}\n", breakpoint->number, breakpoint->description);
    case Stop::Reason::Watchpoint:
      return out().print("Watchpoint {}: {} changes from {} to {} {}\n", breakpoint->number, breakpoint->description,
                         breakpoint->format(stop.oldValue), breakpoint->format(stop.newValue),
                         stop.writer ? "at " + describeCode(*stop.writer) : "by `set`");
    case Stop::Reason::LeftScope:
      out().print("Watchpoint {} is deleted, as the call that holds {} has returned.\n", breakpoint->number,
                  breakpoint->description);
      return deleteBreakpoints(std::to_string(breakpoint->number));
    case Stop::Reason::Ended: return reportEnd(stop.status);
    case Stop::Reason::Beginning: return out().write("This is the beginning of the run.\n");
    case Stop::Reason::Interrupted: return out().write("Interrupted.\n");
  }
}

void Debugger::reportEnd(Status status) {
  const Outcome outcome = outcomeOf(status, timeline_.code(), machine());
  if (outcome.halted()) {
    out().print("The program halts with code {}.\n", outcome.value);
    explainHalt(outcome.value);
  } else if (status == Status::BadInput && terminal_.wasInterrupted()) {
    report({Stop::Reason::Interrupted});
  } else {
    out().print("Fault: {}\n", explain(outcome, listing_.program(), machine()));
  }
}

Word Debugger::locate(std::string_view location) const {
  if (location.starts_with('*')) {
    const Word address = valueOf(location.substr(1)).word;
    if (address >= listing_.size()) throw CommandError(fmt::format("There is no instruction at address {}.", address));
    return address;
  }
  if (const std::optional<Word> line = toNumber<Word>(location)) {
    if (const std::optional<Word> address = listing_.addressOfLine(*line)) return *address;
    throw CommandError(fmt::format("There is no instruction on or after line {}.", *line));
  }
  if (location.starts_with('#')) location.remove_prefix(1);
  if (const std::optional<Word> address = listing_.addressOfLabel(location)) return *address;
  throw CommandError(fmt::format("There is no label {}.", quote(location)));
}

std::string Debugger::describeCode(Word address) const {
  return fmt::format("address {}, line {}", listing_.nameOf(address), listing_.lineOf(address));
}

void Debugger::addBreakpoint(std::string_view location) {
  if (location.find(" if ") != std::string_view::npos) {
    throw CommandError("A breakpoint cannot have a condition. `watch` stops when a value changes.");
  }
  const Word address = locate(location.empty() ? "*$pc" : location);
  execution_.breakpoints().push_back({++lastBreakpointNumber_, describeCode(address), address});
  out().print("Breakpoint {} is set at {}\n", lastBreakpointNumber_, describeCode(address));
}

void Debugger::addWatchpoint(std::string_view expression) {
  Value value = valueOf(expression);
  std::string description = printable(expression);
  if (!value.place || expression.starts_with('*') || expression.starts_with("M[")) {
    value = valueAt(value.place ? value.place->index : value.word, machine());
    description = fmt::format("M[{}]", value.place->index);
  }
  out().print("Watchpoint {} is set on {}, which is {}\n", ++lastBreakpointNumber_, description,
              value.format(value.word));
  execution_.breakpoints().push_back({lastBreakpointNumber_, description, 0, value.place, value.format, value.depth});
}

void Debugger::deleteBreakpoints(std::string_view numbers) {
  if (numbers.empty()) execution_.breakpoints().clear();
  while (!numbers.empty()) {
    const std::string_view word = numbers.substr(0, numbers.find(' '));
    const auto isNamed = [&](const Breakpoint& breakpoint) { return breakpoint.number == toNumber<Word>(word); };
    if (std::erase_if(execution_.breakpoints(), isNamed) == 0) {
      throw CommandError(fmt::format("There is no breakpoint {}.", quote(word)));
    }
    numbers = trimmed(numbers.substr(word.size()));
  }
}

void Debugger::showBreakpoints() {
  if (execution_.breakpoints().empty()) out().write("There are no breakpoints or watchpoints.\n");
  for (const Breakpoint& breakpoint : execution_.breakpoints()) {
    out().print("{:<3} {} {}\n", breakpoint.number, breakpoint.watched ? "watchpoint on" : "breakpoint at",
                breakpoint.description);
  }
}

}  // namespace djc::dism
