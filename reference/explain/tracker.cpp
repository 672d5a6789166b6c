// When a value turns up at the wrong address, the tracker notes the drift and believes the DISM from then on. So a
// loop that leaks a word does not put the rest of the run out of step.
#include "reference/explain/tracker.h"

#include <algorithm>

namespace djc::reference::lockstep {

void Tracker::pop(Passage passage) {
  free_ = ledger_.operands.back().address;
  consume(1);
  ledger_.passage = passage;
}

std::optional<Event> Tracker::reachValue(Goal& goal, bool allowsJunk) {
  if (goal.pushes()) {
    goal.address = nextAddress();
    goal.gap = gap_;
    goal.entersMethod = ledger_.passage.kind == Passage::Kind::Entry && ledger_.frames.size() > 1;
  }
  std::optional<Event> found = matcher_.findValue(goal, ledger_.last);
  if (!found && allowsJunk) found = matcher_.findValueAfterJunk(goal, ledger_.last);
  return checkpoint(goal, found);
}

std::optional<Event> Tracker::reachValueInPlace(const Goal& goal) {
  std::optional<Event> found = matcher_.findValueInPlace(goal, ledger_.last);
  // Code that only brings a value to its place has no use for the word that was there. So if it read that word, it is
  // the next operator's code, which has taken a leaked word for its operand and happens to yield the same value.
  if (found && goal.mayBeOld && run_.loadsBefore(found->step, goal.address)) found.reset();
  return checkpoint(goal, found);
}

std::optional<Event> Tracker::reachStore(const Goal& goal, Word home) {
  return checkpoint(goal, matcher_.findStore(goal, home));
}

std::optional<Event> Tracker::reachPrint(const Goal& goal) {
  return checkpoint(goal, matcher_.findPrint(goal, ledger_.last));
}

std::optional<Event> Tracker::reachReturn(const Goal& goal, Word returnAddress) {
  return checkpoint(goal, matcher_.findReturn(goal, returnAddress));
}

std::optional<Event> Tracker::reachHalt(const Goal& goal, bool exactCode) {
  std::optional<Event> halt = matcher_.findHalt();
  if (halt && (exactCode ? halt->value != goal.value : (halt->value == 0) != (goal.value == 0))) halt.reset();
  return checkpoint(goal, halt);
}

bool Tracker::spoilsTop() {
  const Event top = run_.top();
  const Event next = run_.advance(Event::Kind::Store);
  const bool spoils = next.kind == Event::Kind::Store && next.address == top.address && next.value != top.value &&
                      !run_.loadsBefore(next.step, top.address);
  run_.goTo(run_.markedStep());
  return spoils;
}

std::optional<Event> Tracker::checkpoint(const Goal& goal, const std::optional<Event>& found) {
  if (!found) {
    run_.goTo(run_.markedStep());
    return found;
  }
  if (observer_) observer_(goal, ledger_, run_);
  lastStretch_ = {{ledger_.trustedStep, run_.steps()},
                  goal.expr,
                  goal.kind,
                  ledger_.frames.back().method,
                  !ledger_.frames.back().entry};
  for (const StudentRun::Change& change : run_.changesSinceMark()) ledger_.writers.set(change.address, lastStretch_);
  // This code answers for the words of the gap even if it wrote nothing there.
  for (Word word = 1; word <= goal.gap && found->address + word < dism::kMemorySize; ++word) {
    ledger_.writers.set(found->address + word, lastStretch_);
  }
  if (Frame& frame = ledger_.frames.back(); !frame.entry) {
    frame.entry = lastStretch_;
    frame.returnsOddly = ledger_.frames.size() > 1 && !run_.hasJumpedFrom(frame.returnAddress - 1);
  }
  ledger_.oddReturn.reset();
  if (found->kind == Event::Kind::Top && found->address != goal.address) noteDrift(goal, *found);
  watchRegisters(goal);

  run_.mark();
  if (!matcher_.wasDoubtful()) ++checkpoints_;
  updateTrust();
  ledger_.firstUnstarted = ledger_.open.size();
  ledger_.passage = {};
  gap_ = 0;
  return found;
}

// A match that may be a coincidence stays in view until the next few have been plain ones. But only so many do, or a
// compiler with odd habits would never be trusted again.
void Tracker::updateTrust() {
  constexpr std::uint64_t kStretchesInView = 3;
  if (matcher_.wasDoubtful()) doubts_.push_back({stretchCount_, lastCheckpointStep_});
  ++stretchCount_;
  lastCheckpointStep_ = run_.steps();
  if (!doubts_.empty() && doubts_.front().stretch + kStretchesInView < stretchCount_) doubts_.erase(doubts_.begin());
  ledger_.trustedStep = doubts_.empty() ? lastCheckpointStep_ : doubts_.front().begin;
}

void Tracker::noteDrift(const Goal& goal, const Event& top) {
  const Passage passage = goal.pushes() ? ledger_.passage : Passage{};
  const Drift drift{.passage = passage,
                    .expr = passage.kind == Passage::Kind::None ? goal.expr : passage.expr,
                    .top = goal.expr,
                    .expected = goal.address,
                    .found = top.address,
                    .value = top.value,
                    .steps = lastStretch_.steps,
                    .seenAt = run_.steps()};
  ledger_.drift = drift;
  auto& [example, words] = ledger_.leaks.try_emplace(indexOf(drift.expr), drift, 0).first->second;
  words += std::int64_t{drift.expected} - drift.found;

  const Frame& frame = ledger_.frames.back();
  Word needed = frame.lowest;
  if (goal.pushes() && ledger_.operands.size() > frame.firstOperand) needed = ledger_.operands.back().address;
  if (!ledger_.overrun && drift.found > drift.expected && drift.found >= needed) ledger_.overrun = drift;
}

void Tracker::watchRegisters(const Goal& goal) {
  const auto watch = [this](std::optional<Damage>& damage, Word number, Word expected) {
    const Word found = run_.registerValue(number);
    if (found == expected) {
      damage.reset();
    } else if (!damage) {
      damage = {lastStretch_, expected, found};
    }
  };
  watch(ledger_.zero, course::kZeroRegister, 0);
  watch(ledger_.framePointer, course::kFrameRegister, ledger_.frames.back().pointer);

  // Only `new` moves HP, though it may do so after its checkpoint.
  const Word heap = run_.registerValue(course::kHeapRegister);
  const Word heapBefore = run_.markedRegister(course::kHeapRegister);
  const bool mayMove = goal.kind == Goal::Kind::New || wasNew_ || run_.markedStep() == 0;
  if (!ledger_.heapPointer && heap != heapBefore && (!mayMove || heap < heapBefore || heap > dism::kMemorySize)) {
    ledger_.heapPointer = {lastStretch_, heapBefore, heap};
  }
  wasNew_ = goal.kind == Goal::Kind::New;
  if (!ledger_.collision && run_.stackPointer() + 1 < heap) ledger_.collision = lastStretch_;
}

void Tracker::finish(const LastValue& result, Word base, std::uint64_t began, const std::optional<Drift>& driftBefore) {
  std::optional<Drift>& drift = ledger_.drift;
  if (drift && drift->seenAt > began) {
    if (result.address == base) {
      drift = driftBefore;
    } else if (drift->expr == result.expr && drift->passage.kind == Passage::Kind::Part) {
      // The parts of a loop may make up for each other, so it is the whole that counts.
      *drift = {{}, result.expr, result.expr, base, result.address, result.value, drift->steps, run_.steps()};
    }
  }
  ledger_.operands.push_back({result.expr, result.value, result.address, run_.steps()});
  ledger_.last = result;
  free_ = result.address - 1;
}

}  // namespace djc::reference::lockstep
