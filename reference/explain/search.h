// Finds the guess under which the DISM keeps up with the DJ program for longest.
#pragma once

#include "reference/explain/follower.h"

namespace djc::reference::lockstep {

struct BestPass {
  Guess guess;
  Pass pass;  // Under the guess's habits, with no wrong turn.
  std::optional<Departure> departure;
};

BestPass search(const Comparison& comparison);

}  // namespace djc::reference::lockstep
