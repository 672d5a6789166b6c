// Takes the DISM from checkpoint to checkpoint as the follower asks, and keeps the ledger.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "reference/explain/ledger.h"

namespace djc::reference::lockstep {

// Is told of each checkpoint before the run's mark moves on to it.
using CheckpointObserver = std::function<void(const Goal&, const Ledger&, StudentRun&)>;

class Tracker {
 public:
  Tracker(const dism::Code& code, const std::vector<Word>& input, CheckpointObserver observer)
      : run_(code, input), matcher_(run_), observer_(std::move(observer)) {}

  // The address at which an expression that began now should leave its value.
  Word nextAddress() const { return free_ - gap_; }
  // Words that are no DJ value come before the next push.
  void expectGap(Word words) { gap_ += words; }
  // The operand on top is popped, as part of the passage.
  void pop(Passage passage);
  // The top `count` operands are used up.
  void consume(std::size_t count) { ledger_.operands.resize(ledger_.operands.size() - count); }

  // Each of these makes a checkpoint, or gives nothing if the DISM does not meet the goal.
  std::optional<Event> reachValue(Goal& goal, bool allowsJunk = false);
  std::optional<Event> reachValueInPlace(const Goal& goal);
  std::optional<Event> reachStore(const Goal& goal, Word home);
  std::optional<Event> reachPrint(const Goal& goal);
  std::optional<Event> reachReturn(const Goal& goal, Word returnAddress);
  std::optional<Event> reachHalt(const Goal& goal, bool exactCode);

  // Whether the code goes on to put another value on top of the stack, without reading the one that is there.
  bool spoilsTop();

  // An expression has left its value at `address`. It began at step `began`, with `base` as the next address.
  void finish(const LastValue& result, Word base, std::uint64_t began, const std::optional<Drift>& driftBefore);

  Ledger& ledger() { return ledger_; }
  StudentRun& run() { return run_; }
  const Event& miss() const { return matcher_.miss(); }
  const Stretch& lastStretch() const { return lastStretch_; }
  // Leaving out those that may be coincidences.
  std::uint64_t checkpoints() const { return checkpoints_; }

 private:
  // A recent stretch whose match may be a coincidence.
  struct Doubt {
    std::uint64_t stretch = 0;  // How many came before it.
    std::uint64_t begin = 0;
  };

  std::optional<Event> checkpoint(const Goal& goal, const std::optional<Event>& found);
  void updateTrust();
  void noteDrift(const Goal& goal, const Event& top);
  void watchRegisters(const Goal& goal);

  StudentRun run_;
  Matcher matcher_;
  CheckpointObserver observer_;
  Ledger ledger_;
  Word free_ = course::kStackStart;  // Where SP should be.
  Word gap_ = 0;
  Stretch lastStretch_;
  std::uint64_t checkpoints_ = 0;
  std::uint64_t lastCheckpointStep_ = 0;
  std::uint64_t stretchCount_ = 0;
  std::vector<Doubt> doubts_;  // The latest last.
  bool wasNew_ = false;        // The last checkpoint was that of a `new`.
};

}  // namespace djc::reference::lockstep
