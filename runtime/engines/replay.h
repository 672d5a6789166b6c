// Finds out how a run came to its end, by running it again with the same input. So the first run records nothing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/engines/run.h"
#include "runtime/engines/tracking.h"

namespace djc::dism {

struct Jump {
  Word from = 0;
  Word to = 0;
};

struct Replay {
  Outcome outcome;
  std::vector<Jump> lastJumps;  // Those taken in the last few thousand steps, oldest first.
  std::vector<Word> calls;      // The calls in progress at the end, outermost first.
};

// `links` marks the program's calls and returns, and may be empty.
Replay replay(const Program& program, std::span<const Word> numbersRead, RunOptions options,
              std::span<const Link> links = {});

}  // namespace djc::dism
