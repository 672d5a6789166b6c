// One pass over a run: walks the DJ program, and has the DISM keep up with it for as long as it can.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "reference/explain/habits.h"
#include "reference/explain/tracker.h"

namespace djc::reference::lockstep {

// A trial, made ready for many passes.
struct Comparison {
  const Trial& trial;
  dism::Code code;
  std::vector<Word> input;
  std::size_t rightPrints = SIZE_MAX;  // A pass need not go beyond the first number that is printed wrongly.
  bool shouldRunOut = false;           // The DJ program runs out of memory.
};

// What a pass assumes of the DISM.
struct Guess {
  Habits habits;
  // At this turn the walk goes wrong on purpose: into the turn's method, or the other way from a test.
  std::optional<Turn> wrongTurn;
  std::uint64_t lastCheckpoint = UINT64_MAX;
};

struct Pass {
  std::uint64_t checkpoints = 0;
  std::uint64_t steps = 0;  // At the last of them.
  std::size_t printCount = 0;
  bool keptUp = false;        // The DISM did as the walk did, to the end.
  bool isFamiliar = false;    // It was lost in constructs of kinds that it had been seen to get right.
  bool hasSureCause = false;  // The code that was lost read a word or register that earlier code had spoilt.
  // Why it did not. If it did, what was wrong with a habit that the walk shared, if anything.
  std::optional<Departure> departure;
  std::optional<Departure> wrongTurn;  // What to say if the guess at a wrong turn is believed.
  std::vector<Turn> lastTurns;         // The latest first.
  std::array<std::uint64_t, kHabitCount> habitUses{};
};

Pass follow(const Comparison& comparison, const Guess& guess, CheckpointObserver observer = {});

}  // namespace djc::reference::lockstep
