// Runs a move in slices, and turns what comes of it into events: the numbers printed, and the reason for stopping.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "editor/debug/requests.h"

namespace djc::editor::dap {
namespace {

using debugger::Stop;
using Group = Context::Group;
using Phase = Context::Phase;

// One event holds all that a slice has printed. A loop can print millions of numbers a second, which no editor could
// show, so there is a limit.
void showPrinted(Context& context) {
  const std::uint64_t limit = context.launch.maxOutput;
  const bool wasOverLimit = context.numbersPrinted > limit;
  std::string text;
  for (const Word number : context.session.takePrinted()) {
    if (++context.numbersPrinted <= limit) fmt::format_to(std::back_inserter(text), "{}\n", number);
  }
  context.client.sendOutput("stdout", text);
  if (!wasOverLimit && context.numbersPrinted > limit) {
    context.client.sendOutput("console", fmt::format("Only the first {} numbers are shown.\n", limit));
  }
}

void sendStopped(Context& context, std::string_view reason, const std::string& description,
                 Json body = Json::object()) {
  body.emplace("threadId", context.errand.thread);
  body["allThreadsStopped"] = true;
  body["reason"] = reason;
  if (!description.empty()) body["description"] = description;
  context.client.sendEvent("stopped", std::move(body));
}

// An editor shows a description only in passing, so one that the user must not miss goes to the console too.
void sendStoppedAloud(Context& context, std::string_view reason, const std::string& description,
                      Json body = Json::object()) {
  context.client.sendOutput("console", description + "\n");
  sendStopped(context, reason, description, std::move(body));
}

void askForInput(Context& context) {
  context.phase = Phase::WantsInput;
  const std::string request = "The program is waiting for a number.";
  context.client.sendOutput("console", request + " Type it here.\n");
  if (context.launch.debugs) sendStopped(context, "input", request);
  context.client.sendEvent("dj/needsInput");
}

void reportGoal(Context& context) {
  if (context.errand.kind == Errand::Kind::ToEntry) return sendStopped(context, "entry", "");
  sendStopped(context, context.errand.kind == Errand::Kind::ToStep ? "goto" : "step", "");
}

void reportBreakpoint(Context& context, const Stop& stop) {
  const Word number = stop.breakpoint->number;
  Json body = {{"hitBreakpointIds", Json::array({number})}};
  std::string_view reason = "breakpoint";
  for (const auto& [group, breakpoints] : context.breakpoints) {
    const auto found = std::ranges::find(breakpoints, number, &ClientBreakpoint::number);
    if (found == breakpoints.end()) continue;
    if (group == Group::Functions) reason = "function breakpoint";
    if (group == Group::Instructions) reason = "instruction breakpoint";
    body["threadId"] = context.target().isForeign() && found->isInDism ? kDismThread : kProgramThread;
  }
  sendStopped(context, reason, "", std::move(body));
}

void reportChange(Context& context, const Stop& stop) {
  const debugger::Breakpoint& watchpoint = *stop.breakpoint;
  const Stop::Change& change = stop.change;
  const std::string description =
      fmt::format("`{}` {} {}.", watchpoint.text,
                  context.session.describer().describeChange(*watchpoint.watched, change.before, change.after),
                  change.writer ? "at " + context.target().describeCode(*change.writer) : "because you set it");
  sendStoppedAloud(context, "data breakpoint", description, {{"hitBreakpointIds", Json::array({watchpoint.number})}});
}

// Step 0 is in start-up code that belongs to no line, so a move by lines goes on from there to the first line.
void reportBeginning(Context& context) {
  if (context.errand.kind != Errand::Kind::BackByLines) return sendStopped(context, "entry", "");
  context.session.begin(debugger::Move::Step);
  context.errand.kind = Errand::Kind::ToEntry;
  context.phase = Phase::Running;
}

// A failure stops the run, so that the user can look around and go back. Going on from there ends it.
void reportEnd(Context& context, const dism::Outcome& outcome) {
  if (!context.launch.debugs) return finishPlainRun(context, outcome);
  const bool beganAtEnd = context.endStep == context.errand.firstStep;
  const bool mayTerminate = !context.launch.stopsAtEnd && context.errand.kind != Errand::Kind::ToStep;
  context.endStep = context.machine().steps;
  if (mayTerminate && (beganAtEnd || !isFailure(context, outcome))) return terminate(context, outcome);
  if (!isFailure(context, outcome)) {
    return sendStopped(context, "end", fmt::format("The program halts with code {}.", outcome.value));
  }
  const std::string cause = reportFailure(context, outcome);
  sendStopped(context, "exception", fmt::format("The program fails: {}.", cause), {{"text", cause}});
}

}  // namespace

void runSlice(Context& context) {
  const std::optional<Stop> stop = context.session.run();
  showPrinted(context);
  if (stop) reportStop(context, *stop);
}

void reportStop(Context& context, const Stop& stop) {
  context.phase = Phase::Stopped;
  context.returned = stop.returned;
  reportChangedBreakpoints(context);
  if (!stop.conditionError.empty()) {
    context.client.sendOutput("console", "The breakpoint's condition has no value: " + stop.conditionError + "\n");
  }
  switch (stop.reason) {
    case Stop::Reason::Goal: return reportGoal(context);
    case Stop::Reason::Breakpoint: return reportBreakpoint(context, stop);
    case Stop::Reason::Watchpoint: return reportChange(context, stop);
    case Stop::Reason::LeftScope:
      return sendStoppedAloud(
          context, "data breakpoint",
          fmt::format("`{}` is no longer watched, as the call that held it has returned.", stop.breakpoint->text));
    case Stop::Reason::NeedsInput: return askForInput(context);
    case Stop::Reason::Departure:
      return sendStoppedAloud(context, "departure", "From here on the DISM does not do what the DJ program says.");
    case Stop::Reason::Ended: return reportEnd(context, stop.outcome);
    case Stop::Reason::Beginning: return reportBeginning(context);
    case Stop::Reason::Interrupted: return sendStopped(context, "pause", "");
  }
}

}  // namespace djc::editor::dap
