// A move takes single steps where a stop may be due, and fast-forwards over the rest with traps at the addresses that
// matter. Going back searches the stretch just before the present, then a longer one before that, and so on.
#include "debugger/motion/execution.h"

#include <algorithm>
#include <utility>

namespace djc::debugger {
namespace {

// Most moves are short, and fast-forwarding has to prepare the whole program.
constexpr std::uint64_t kStepsBeforeFastForward = 1000;
// A fast-forward that passes a write to a watched word is taken back. This many single steps follow.
constexpr std::uint64_t kStepsAfterMissedWrite = std::uint64_t{1} << 20;
// The stop is often near, so the stretches of a search start short.
constexpr std::uint64_t kFirstStretch = 1024;
constexpr std::uint64_t kStretchGrowth = 8;
// About as many steps as can be run while a checkpoint is restored.
constexpr std::uint64_t kCostOfSeek = 16384;

}  // namespace

void Execution::beginForward(Goal goal) {
  goal_ = std::move(goal);
  search_.reset();
  nextFastForward_ = timeline_.now() + kStepsBeforeFastForward;
}

void Execution::beginBack(Goal goal) {
  goal_ = std::move(goal);
  search_ = Search{.begin = timeline_.now(), .end = timeline_.now(), .nextLength = kFirstStretch};
}

void Execution::abandon() {
  if (search_) timeline_.seek(search_->end);
  search_.reset();
}

std::optional<Stop> Execution::run(std::uint64_t& fuel) {
  prepare();
  const std::uint64_t start = timeline_.now();
  const std::uint64_t sliceEnd = start + std::min(fuel, UINT64_MAX - start);
  std::optional<Stop> stop;
  if (search_) {
    searchUpTo(std::min(sliceEnd, search_->end));
  } else {
    stop = runForward(sliceEnd);
  }
  fuel -= std::min(fuel, timeline_.now() - start);
  if (!search_ || timeline_.now() < search_->end) return stop;
  fuel -= std::min(fuel, kCostOfSeek);
  return searchEarlier();
}

void Execution::prepare() {
  breakpointAddresses_.clear();
  watches_.clear();
  watchedAddresses_.clear();
  for (const std::shared_ptr<Breakpoint>& breakpoint : breakpoints_) {
    if (!breakpoint->isEnabled || goal_.passesBreakpoints) continue;
    if (breakpoint->address) breakpointAddresses_.push_back(*breakpoint->address);
    if (!breakpoint->watched) continue;
    watches_.push_back({breakpoint, breakpoint->watched->place->in(timeline_.machine())});
    watchedAddresses_.push_back(breakpoint->watched->place->index);
  }
}

// Passes at full speed over a stretch in which no stop can be due, if there is one.
void Execution::fastForward(std::uint64_t limit) {
  if (timeline_.now() < nextFastForward_) return;
  const std::span<const Word> calls = timeline_.calls();
  const bool waitsForReturn = goal_.isReached && goal_.onlyAt.empty();
  const auto mustBeStepped = [&](const Watch& watch) {
    const Value& watched = *watch.breakpoint->watched;
    return watched.place->kind != Place::Kind::Memory || calls.size() < watched.depth;
  };
  if ((waitsForReturn && calls.size() <= goal_.deepest) || std::ranges::any_of(watches_, mustBeStepped)) return;

  traps_ = breakpointAddresses_;
  traps_.insert(traps_.end(), goal_.onlyAt.begin(), goal_.onlyAt.end());
  if (waitsForReturn) traps_.push_back(calls[goal_.deepest] + 1);
  for (const Watch& watch : watches_) {
    if (const std::size_t depth = watch.breakpoint->watched->depth; depth > 0) traps_.push_back(calls[depth - 1] + 1);
  }
  if (!timeline_.hurryPast(watchedAddresses_, limit, traps_))
    nextFastForward_ = timeline_.now() + kStepsAfterMissedWrite;
}

// A condition that has no value stops the run, as in gdb, rather than let it pass what the user was looking for.
std::optional<Stop> Execution::stopFor(const std::shared_ptr<Breakpoint>& breakpoint, Stop::Reason reason) {
  try {
    if (breakpoint->condition && !holds_(*breakpoint->condition)) return std::nullopt;
  } catch (const Refusal& refusal) {
    return Stop{.reason = reason, .breakpoint = breakpoint, .conditionError = refusal.what()};
  }
  if (breakpoint->ignoreCount == 0 || search_) return Stop{.reason = reason, .breakpoint = breakpoint};
  --breakpoint->ignoreCount;
  return std::nullopt;
}

std::optional<Stop> Execution::breakpointHere() {
  for (const std::shared_ptr<Breakpoint>& breakpoint : breakpoints_) {
    if (breakpoint->address != timeline_.machine().pc || !breakpoint->isEnabled || goal_.passesBreakpoints) continue;
    if (std::optional<Stop> stop = stopFor(breakpoint, Stop::Reason::Breakpoint)) return stop;
  }
  return std::nullopt;
}

std::optional<Stop> Execution::stopAtStart() {
  beginForward({});
  return breakpointHere();
}

std::optional<Stop> Execution::stopHere() {
  if (std::optional<Stop> stop = breakpointHere()) return stop;
  return goal_.isReached && goal_.isReached() ? std::optional(Stop{}) : std::nullopt;
}

std::optional<Stop> Execution::stepAndWatch() {
  const dism::Machine& machine = timeline_.machine();
  const Word writer = machine.pc;
  const dism::Status status = timeline_.now() < maxSteps_ ? timeline_.forward() : dism::Status::StepLimit;
  if (status != dism::Status::Running) {
    return Stop{.reason = Stop::Reason::Ended, .outcome = outcomeOf(status, timeline_.code(), machine)};
  }
  std::optional<Stop> stop;
  for (Watch& watch : watches_) {
    const Value& watched = *watch.breakpoint->watched;
    const Word before = std::exchange(watch.value, watched.place->in(machine));
    if (before == watch.value || stop || timeline_.calls().size() < watched.depth) continue;
    stop = stopFor(watch.breakpoint, Stop::Reason::Watchpoint);
    if (!stop) continue;
    stop->change = {timeline_.wasJustEdited(*watched.place) ? std::nullopt : std::optional(writer), before,
                    watch.value};
  }
  return stop;
}

std::optional<Stop> Execution::runForward(std::uint64_t sliceEnd) {
  const std::uint64_t limit = goal_.limit.value_or(UINT64_MAX);
  while (timeline_.now() < std::min(limit, sliceEnd)) {
    if (std::optional<Stop> stop = stepAndWatch()) return stop;
    fastForward(std::min({limit, sliceEnd, maxSteps_}));
    for (const Watch& watch : watches_) {
      if (timeline_.calls().size() < watch.breakpoint->watched->depth)
        return Stop{Stop::Reason::LeftScope, watch.breakpoint};
    }
    if (std::optional<Stop> stop = stopHere()) return stop;
  }
  return timeline_.now() < limit ? std::nullopt : std::optional(Stop{});
}

void Execution::searchUpTo(std::uint64_t sliceEnd) {
  const auto note = [this](std::optional<Stop> stop, std::uint64_t step) {
    if (!stop) return;
    search_->last = std::move(stop);
    search_->stepOfLast = step;
  };
  while (timeline_.now() < sliceEnd) {
    fastForward(sliceEnd - 1);
    const std::uint64_t step = timeline_.now();
    note(stopHere(), step);
    note(stepAndWatch(), step);
    if (timeline_.now() > step) continue;
    // The program has ended, which it can do before `end` only if the user's edit made it.
    search_->end = step;
    return;
  }
}

// The stretch has been searched to its end. This stops at what was found, or sets up the stretch before it.
std::optional<Stop> Execution::searchEarlier() {
  Search& search = *search_;
  const std::uint64_t earliest = goal_.limit.value_or(0);
  if (search.last || search.begin == earliest) {
    timeline_.seek(search.last ? search.stepOfLast : earliest);
    Stop stop = search.last.value_or(Stop{goal_.limit ? Stop::Reason::Goal : Stop::Reason::Beginning});
    search_.reset();
    return stop;
  }
  search.end = search.begin;
  const std::uint64_t length = std::min(search.nextLength, search.end);
  search.begin = std::max({search.end - length, timeline_.checkpointBefore(search.end), earliest});
  search.nextLength = length * kStretchGrowth;
  timeline_.seek(search.begin);
  nextFastForward_ = search.begin + kStepsBeforeFastForward;
  return std::nullopt;
}

}  // namespace djc::debugger
