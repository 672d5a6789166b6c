// What is said when a run ends: why it failed, in the words of `djc --run` and `sim-dism`, and where its steps went.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "debugger/reports/backtrace.h"
#include "editor/debug/requests.h"
#include "runtime/reports/fault_report.h"
#include "support/excerpt.h"

namespace djc::editor::dap {
namespace {

// The session has gone back to the check that failed, so the PC is the culprit, unless the user has set it astray.
std::vector<Word> activeAddresses(const Context& context) {
  std::vector<Word> active(context.session.calls().begin(), context.session.calls().end());
  if (context.machine().pc < context.listing().size()) active.push_back(context.machine().pc);
  return active;
}

Json backtraceOf(Context& context, const dism::Outcome& outcome) {
  constexpr std::size_t kMostCalls = 100;
  Json backtrace = Json::array();
  const debugger::Target& target = context.target();
  if (target.followsSource()) {
    for (const ActiveCall& call : activeCalls(target.subject(), activeAddresses(context))) {
      if (backtrace.size() == kMostCalls) break;
      backtrace.push_back({{"name", target.symbols().fullNameOf(call.method)},
                           {"place", context.client.placeOf(*context.launch.dj, call.span)}});
    }
  } else if (const std::optional<Word> pc = dism::culpritOf(context.listing(), outcome, context.session.lastJumps())) {
    backtrace.push_back({{"name", context.listing().nameOf(*pc)},
                         {"place", context.client.placeOf(context.debuggee.dism(), context.listing().spanOf(*pc))}});
  }
  return backtrace;
}

// As in `djc --profile`, code that comes from no expression counts for no line.
std::optional<std::uint32_t> lineToCharge(const Context& context, Word address) {
  if (!context.target().followsSource()) return context.listing().lineOf(address);
  const Subject& subject = context.target().subject();
  const Span span = subject.infoAt(address).origin.span;
  return span.empty() ? std::nullopt : std::optional(subject.source.lineOf(span.begin));
}

Json stepsByLine(const Context& context) {
  std::map<std::uint32_t, std::uint64_t> sums;
  for (Word address = 0; address < context.counts.size(); ++address) {
    const std::optional<std::uint32_t> line = lineToCharge(context, address);
    if (line && context.counts[address] > 0) sums[*line] += context.counts[address];
  }
  Json lines = Json::array();
  for (const auto& [line, steps] : sums) {
    lines.push_back({{"line", context.client.toClientLine(line)}, {"steps", steps}});
  }
  return lines;
}

}  // namespace

// To a program that was written in DISM, a halt code means whatever its author likes.
bool isFailure(const Context& context, const dism::Outcome& outcome) {
  return !outcome.halted() || (outcome.value != 0 && context.target().hasSource());
}

std::string reportFailure(Context& context, const dism::Outcome& outcome) {
  const dism::Listing& listing = context.listing();
  // Another compiler chooses its own halt codes, so nothing is known of what this one means.
  if (context.target().isForeign() && outcome.halted()) {
    std::string cause = fmt::format("the DISM halts with code {}", outcome.value);
    context.client.sendOutput(
        "stderr", renderMessage(listing.source(), listing.spanOf(outcome.pc), Severity::Error, cause, false));
    return cause;
  }
  if (!context.target().followsSource()) {
    const std::vector<dism::Jump> jumps = context.session.lastJumps();
    context.client.sendOutput("stderr", dism::reportFault(listing, outcome, context.machine(), jumps, false));
    return dism::explain(outcome, listing.program(), context.machine());
  }
  const std::optional<MemoryUse> memory = context.session.measureMemory(outcome);
  std::string cause = explainFailure(outcome, listing.program(), context.machine(), memory);
  context.client.sendOutput("stderr",
                            djc::reportFailure(context.target().subject(), activeAddresses(context), cause, false) +
                                (memory ? reportMemoryInUse(*memory) : ""));
  return cause;
}

void finishPlainRun(Context& context, const dism::Outcome& outcome) {
  // The session stands before a halt, and so has not counted it.
  Json body = {{"steps", outcome.steps + (outcome.halted() ? 1 : 0)}};
  if (outcome.halted()) body["haltCode"] = outcome.value;
  if (isFailure(context, outcome)) {
    body["message"] = reportFailure(context, outcome);
    body["backtrace"] = backtraceOf(context, outcome);
  }
  if (context.launch.profiles) {
    body["stepsByLine"] = stepsByLine(context);
    body["stepsByAddress"] = context.counts;
  }
  context.client.sendEvent("dj/ended", std::move(body));
  terminate(context, outcome);
}

void terminate(Context& context, const dism::Outcome& outcome) {
  context.phase = Context::Phase::Ended;
  if (!isFailure(context, outcome)) {
    context.client.sendOutput("console", fmt::format("The program halts with code {}.\n", outcome.value));
  }
  context.client.sendEvent("exited", {{"exitCode", dism::exitStatusOf(outcome)}});
  context.client.sendEvent("terminated");
}

}  // namespace djc::editor::dap
