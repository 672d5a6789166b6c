// Going back is going forward over the stretch since the last checkpoint, noting the last place where a stop was
// due, and then over the stretch before that if there was none.
#include "runtime/debugger/execution.h"

#include <algorithm>
#include <utility>

namespace djc::dism {
namespace {

// Few enough that Ctrl-C feels instant.
constexpr std::uint64_t kStepsBetweenPolls = std::uint64_t{1} << 20;

}  // namespace

const Breakpoint* Execution::breakpointHere() const {
  for (const Breakpoint& breakpoint : breakpoints_) {
    if (!breakpoint.watched && breakpoint.address == timeline_.machine().pc) return &breakpoint;
  }
  return nullptr;
}

void Execution::prepare() {
  traps_.clear();
  watches_.clear();
  nextPoll_ = timeline_.now();
  for (const Breakpoint& breakpoint : breakpoints_) {
    if (breakpoint.watched) {
      watches_.push_back({&breakpoint, breakpoint.watched->in(timeline_.machine())});
    } else {
      traps_.push_back(breakpoint.address);
    }
  }
}

bool Execution::isInterrupted() {
  if (timeline_.now() < nextPoll_) return false;
  nextPoll_ = timeline_.now() + kStepsBetweenPolls;
  return wasInterrupted_();
}

void Execution::hurryIfNothingIsWatched(const Goal& goal, std::uint64_t limit) {
  if (!goal && watches_.empty()) timeline_.hurry(std::min(limit, nextPoll_), traps_);
}

std::optional<Stop> Execution::stepAndWatch() {
  const Word writer = timeline_.machine().pc;
  const Status status = timeline_.now() < maxSteps_ ? timeline_.forward() : Status::StepLimit;
  if (status != Status::Running) return Stop{.reason = Stop::Reason::Ended, .status = status};
  std::optional<Stop> stop;
  for (Watch& watch : watches_) {
    const Word old = std::exchange(watch.value, watch.breakpoint->watched->in(timeline_.machine()));
    if (old == watch.value || stop || timeline_.calls().size() < watch.breakpoint->depth) continue;
    stop = {Stop::Reason::Watchpoint, watch.breakpoint, status, writer, old, watch.value};
    if (timeline_.wasJustEdited(*watch.breakpoint->watched)) stop->writer.reset();
  }
  return stop;
}

std::optional<Stop> Execution::stopHere(const Goal& goal) const {
  if (const Breakpoint* breakpoint = breakpointHere()) return Stop{Stop::Reason::Breakpoint, breakpoint};
  return goal && goal() ? std::optional(Stop{}) : std::nullopt;
}

Stop Execution::goForward(const Goal& goal) {
  prepare();
  while (!isInterrupted()) {
    if (const std::optional<Stop> stop = stepAndWatch()) return *stop;
    for (const Watch& watch : watches_) {
      if (timeline_.calls().size() < watch.breakpoint->depth) return {Stop::Reason::LeftScope, watch.breakpoint};
    }
    hurryIfNothingIsWatched(goal, maxSteps_);
    if (const std::optional<Stop> stop = stopHere(goal)) return *stop;
  }
  return {Stop::Reason::Interrupted};
}

std::optional<std::pair<std::uint64_t, Stop>> Execution::findLastStop(const Goal& goal, std::uint64_t end) {
  prepare();
  std::optional<std::pair<std::uint64_t, Stop>> last;
  while (timeline_.now() < end) {
    if (isInterrupted()) return std::pair(end, Stop{Stop::Reason::Interrupted});
    hurryIfNothingIsWatched(goal, end - 1);
    const std::uint64_t step = timeline_.now();
    if (const std::optional<Stop> stop = stopHere(goal)) last = {step, *stop};
    if (const std::optional<Stop> stop = stepAndWatch()) last = {step, *stop};
    if (timeline_.now() == step) break;
  }
  return last;
}

Stop Execution::goBack(const Goal& goal, std::uint64_t earliest) {
  // The stop is often near, so the stretches start short.
  std::uint64_t length = 1024;
  for (std::uint64_t end = timeline_.now(); end > earliest; length *= 8) {
    length = std::min(length, end);
    const std::uint64_t begin = std::max({end - length, timeline_.checkpointBefore(end), earliest});
    timeline_.seek(begin);
    if (const auto found = findLastStop(goal, end)) {
      timeline_.seek(found->first);
      return found->second;
    }
    end = begin;
  }
  timeline_.seek(earliest);
  return {Stop::Reason::Beginning};
}

}  // namespace djc::dism
