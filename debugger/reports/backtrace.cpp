// Each real frame stands at an instruction, whose origin is a chain of the methods that were inlined there.
#include "debugger/reports/backtrace.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/reports/fault_report.h"
#include "support/excerpt.h"
#include "support/text.h"

namespace djc {
namespace {

// From some frame on, the same `period` frames come `times` times in a row.
struct Cycle {
  std::size_t period = 1;
  std::size_t times = 1;
};

Cycle longestCycleAt(std::span<const std::string> frames) {
  constexpr std::size_t kLongestPeriod = 12;
  constexpr std::size_t kFewestTimes = 4;
  Cycle best;
  for (std::size_t period = 1; period <= kLongestPeriod && period < frames.size(); ++period) {
    const auto end = std::ranges::mismatch(frames, frames.subspan(period)).in2;
    const std::size_t times = (period + (end - frames.subspan(period).begin())) / period;
    if (times >= kFewestTimes && period * times > best.period * best.times) best = {period, times};
  }
  return best;
}

}  // namespace

std::vector<dism::Word> activeAddresses(const Subject& subject, const dism::Replay& replay) {
  dism::Word culprit = replay.outcome.pc;
  // The checks share their halts, so it is the last check taken that says what failed.
  if (replay.outcome.halted() && replay.outcome.value != 0) {
    for (const dism::Jump& jump : replay.lastJumps) {
      if (subject.infoAt(jump.from).role == Role::Check) culprit = jump.from;
    }
  }
  std::vector<dism::Word> active = replay.calls;
  active.push_back(culprit);
  return active;
}

std::vector<ActiveCall> activeCalls(const Subject& subject, std::span<const dism::Word> active) {
  std::vector<ActiveCall> calls;
  for (std::size_t index = active.size(); index-- > 0;) {
    for (Origin origin = subject.infoAt(active[index]).origin; !origin.span.empty();) {
      const Scope& scope = subject.compiled.debug.scopes[origin.scope];
      calls.push_back({scope.method, origin.span, scope.loops});
      origin = scope.caller ? Origin{scope.callSpan, *scope.caller} : Origin{};
    }
  }
  return calls;
}

std::string explainFailure(const dism::Outcome& outcome, const dism::Program& program, const dism::Machine& machine,
                           const std::optional<MemoryUse>& memory) {
  if (!outcome.halted()) return explain(outcome, program, machine);
  const dism::Word code = outcome.value;
  return fmt::format("{} (halt code {})",
                     memory ? explainLackOfMemory(code, *memory) : std::string(meaningOfHalt(code)), code);
}

std::string reportFailure(const Subject& subject, std::span<const dism::Word> active, std::string_view message,
                          bool colour) {
  const std::vector<ActiveCall> calls = activeCalls(subject, active);
  if (calls.empty()) return renderHeading(printable(subject.source.name()), Severity::Error, message, colour);
  std::vector<std::string> frames;
  for (const ActiveCall& call : calls) {
    frames.push_back(fmt::format("{} at {}{}", subject.symbols.fullNameOf(call.method), subject.placeOf(call.span),
                                 call.loops ? " (its calls to itself became a loop, and are not shown)" : ""));
  }
  return renderMessage(subject.source, calls.front().span, Severity::Error, message, colour) + formatBacktrace(frames);
}

std::string formatBacktrace(const std::vector<std::string>& frames) {
  constexpr std::size_t kLinesBeforeGap = 30;
  constexpr std::size_t kFramesAfterGap = 10;
  std::string text;
  for (std::size_t next = 0, lines = 0; next < frames.size();) {
    if (lines >= kLinesBeforeGap && next + 2 * kFramesAfterGap < frames.size()) {
      text += fmt::format("       ... {} more frames ...\n", frames.size() - kFramesAfterGap - next);
      next = frames.size() - kFramesAfterGap;
    }
    const Cycle cycle = longestCycleAt(std::span(frames).subspan(next));
    for (std::size_t index = next; index < next + cycle.period; ++index) {
      text += fmt::format("{:<6} {}\n", fmt::format("#{}", index), frames[index]);
    }
    if (cycle.times > 1) {
      text += fmt::format("       ... the {} above, {} more times ...\n",
                          cycle.period == 1 ? "frame" : fmt::format("{} frames", cycle.period), cycle.times - 1);
    }
    next += cycle.period * cycle.times;
    lines += cycle.period;
  }
  return text;
}

}  // namespace djc
