// Each real frame stands at an instruction, whose origin is a chain of the methods that were inlined there.
#include "debugger/reports/backtrace.h"

#include <fmt/format.h>

#include <algorithm>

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

void addFrames(std::vector<std::string>& frames, const Subject& subject, Origin origin) {
  while (!origin.span.empty()) {
    const Scope& scope = subject.compiled.debug.scopes[origin.scope];
    frames.push_back(fmt::format("{} at {}{}", subject.symbols.fullNameOf(scope.method), subject.placeOf(origin.span),
                                 scope.loops ? " (its calls to itself became a loop, and are not shown)" : ""));
    if (!scope.caller) return;
    origin = {scope.callSpan, *scope.caller};
  }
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

std::string reportFailure(const Subject& subject, std::span<const dism::Word> active, std::string_view message,
                          bool colour) {
  std::vector<std::string> frames;
  Span span;
  for (std::size_t index = active.size(); index-- > 0;) {
    const Origin& origin = subject.infoAt(active[index]).origin;
    if (span.empty()) span = origin.span;
    addFrames(frames, subject, origin);
  }
  if (span.empty()) return renderHeading(printable(subject.source.name()), Severity::Error, message, colour);
  return renderMessage(subject.source, span, Severity::Error, message, colour) + formatBacktrace(frames);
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
