// Going back is going forward over the stretch since the last checkpoint, noting the last place where a stop was
// due, and then over the stretch before that if there was none.
#include "debugger/execution.h"

#include <algorithm>
#include <utility>

namespace djc::dism {
namespace {

// Few enough that Ctrl-C feels instant.
constexpr std::uint64_t kStepsBetweenPolls = std::uint64_t{1} << 20;
// Most moves are short, and hurrying has to prepare the whole program.
constexpr std::uint64_t kStepsBeforeHurrying = 1000;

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
  nextHurry_ = timeline_.now() + kStepsBeforeHurrying;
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

// It passes at full speed over a stretch in which no stop can be due.
void Execution::hurryIfPossible(const Goal& goal, std::uint64_t limit) {
  if (timeline_.now() < nextHurry_) return;
  const std::span<const Word> calls = timeline_.calls();
  const auto mustBeStepped = [&](const Watch& watch) {
    return watch.breakpoint->watched->kind != Place::Kind::Memory || calls.size() < watch.breakpoint->depth;
  };
  if ((goal.isReached && calls.size() <= goal.deepest) || std::ranges::any_of(watches_, mustBeStepped)) return;

  std::vector<Word> traps = traps_;
  std::vector<Word> addresses;
  if (goal.isReached) traps.push_back(calls[goal.deepest] + 1);
  for (const Watch& watch : watches_) {
    addresses.push_back(watch.breakpoint->watched->index);
    if (watch.breakpoint->depth > 0) traps.push_back(calls[watch.breakpoint->depth - 1] + 1);
  }
  if (!timeline_.hurryPast(addresses, std::min(limit, nextPoll_), traps)) {
    nextHurry_ = timeline_.now() + kStepsBetweenPolls;
  }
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
  return goal.isReached && goal.isReached() ? std::optional(Stop{}) : std::nullopt;
}

Stop Execution::goForward(const Goal& goal) {
  prepare();
  while (!isInterrupted()) {
    if (const std::optional<Stop> stop = stepAndWatch()) return *stop;
    hurryIfPossible(goal, maxSteps_);
    for (const Watch& watch : watches_) {
      if (timeline_.calls().size() < watch.breakpoint->depth) return {Stop::Reason::LeftScope, watch.breakpoint};
    }
    if (const std::optional<Stop> stop = stopHere(goal)) return *stop;
  }
  return {Stop::Reason::Interrupted};
}

std::optional<std::pair<std::uint64_t, Stop>> Execution::findLastStop(const Goal& goal, std::uint64_t end) {
  prepare();
  std::optional<std::pair<std::uint64_t, Stop>> last;
  while (timeline_.now() < end) {
    if (isInterrupted()) return std::pair(end, Stop{Stop::Reason::Interrupted});
    hurryIfPossible(goal, end - 1);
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
