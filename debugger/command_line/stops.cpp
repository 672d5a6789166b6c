// What the command line says when a move stops: the reason, the place, and the values on display.
#include <fmt/format.h>

#include <algorithm>

#include "debugger/command_line/commands.h"
#include "runtime/reports/fault_report.h"
#include "support/excerpt.h"
#include "support/text.h"

namespace djc::debugger {
namespace {

void showChange(Context& context, const Breakpoint& watchpoint, const Stop::Change& change) {
  context.out.print("Watchpoint {}: {} {} {}\n", watchpoint.number, printable(watchpoint.text),
                    context.session.describer().describeChange(*watchpoint.watched, change.before, change.after),
                    change.writer ? "at " + context.target().describeCode(*change.writer) : "by `set`");
}

void showEnd(Context& context, const Stop& stop) {
  if (!stop.outcome.halted()) {
    return context.out.print("Fault: {}\n", explain(stop.outcome, context.listing().program(), context.machine()));
  }
  const Word code = stop.outcome.value;
  context.out.print("The program halts with code {}.\n", code);
  if (!stop.isAtFailedCheck) return;
  const std::optional<MemoryUse> memory = context.session.measureMemory(stop.outcome);
  context.out.write(
      renderMessage(context.target().subject().source, context.target().spanOf(context.machine().pc), Severity::Error,
                    memory ? explainLackOfMemory(code, *memory) : std::string(meaningOfHalt(code)), false));
  if (memory) context.out.write(reportMemoryInUse(*memory));
}

void showReason(Context& context, const Stop& stop) {
  dism::Output& out = context.out;
  const Breakpoint* breakpoint = stop.breakpoint.get();
  switch (stop.reason) {
    case Stop::Reason::Goal:
    case Stop::Reason::NeedsInput: return;
    case Stop::Reason::Breakpoint:
      return out.print("{} {} at {}\n", breakpoint->isTemporary ? "Temporary breakpoint" : "Breakpoint",
                       breakpoint->number, context.target().describeCode(*breakpoint->address));
    case Stop::Reason::Watchpoint: return showChange(context, *breakpoint, stop.change);
    case Stop::Reason::LeftScope:
      return out.print("Watchpoint {} is deleted, as the call that holds {} has returned.\n", breakpoint->number,
                       printable(breakpoint->text));
    case Stop::Reason::Departure:
      return out.write("From here on the DISM does not do what the DJ program says. `dj-grade explain` tells how.\n");
    case Stop::Reason::Ended: return showEnd(context, stop);
    case Stop::Reason::Beginning: return out.write("This is the beginning of the run.\n");
    case Stop::Reason::Interrupted: return out.write("Interrupted.\n");
  }
}

// The call is named when it is not the one that was last shown.
void showPosition(Context& context, const Stop& stop) {
  const Word pc = context.machine().pc;
  const std::optional<MethodId> method = context.target().methodAt(pc);
  const std::span<const Word> calls = context.session.calls();
  const bool isSameCall = method == context.shownMethod && std::ranges::equal(calls, context.shownCalls);
  context.shownMethod = method;
  context.shownCalls.assign(calls.begin(), calls.end());
  // The report of a halt in our own code has said all there is to say.
  if (stop.isAtFailedCheck || (stop.outcome.halted() && stop.outcome.value == 0 && context.target().followsSource()))
    return;
  if (!isSameCall && method) {
    Describer describer = context.session.describer();
    context.out.print("{}\n", describeInPlace(context, describer, describer.memory().frames().front()));
  }
  showCodeAt(context, pc, context.movesByInstruction);
}

}  // namespace

void showInstruction(Context& context, Word address) {
  const dism::Listing& listing = context.listing();
  context.out.print("{} {}:  {}\n", address == context.machine().pc ? "=>" : "  ", listing.nameOf(address),
                    address < listing.size() ? listing.textOf(address) : "(no instruction)");
}

void showCodeAt(Context& context, Word address, bool wantsInstruction) {
  const Target& target = context.target();
  const std::uint32_t line = target.lineOf(address);
  if (line != 0) context.out.print("{:>5} | {}\n", line, dism::displayLine(target.subject().source, line));
  if (line == 0 || wantsInstruction || target.isForeign()) showInstruction(context, address);
}

void showStop(Context& context, const Stop& stop) {
  context.frame = 0;
  context.nextListed = {};
  context.lastBreakpointReached = stop.breakpoint ? stop.breakpoint->number : 0;
  if (stop.returned) {
    context.out.print("{} returns {}\n", context.target().symbols().fullNameOf(stop.returned->method),
                      context.session.describer().describe(stop.returned->result));
  }
  showReason(context, stop);
  if (!stop.conditionError.empty()) context.out.print("Its condition has no value: {}\n", stop.conditionError);
  showPosition(context, stop);
  showDisplays(context);
}

}  // namespace djc::debugger
