// Runs the DISM once more, to see which instructions a departure's steps were, and what was on the stack.
#pragma once

#include "reference/explain/explain.h"

namespace djc::reference::lockstep {

// Fills in Departure::instructions, and what was found on the stack.
void gatherEvidence(const Trial& trial, Departure& departure);

}  // namespace djc::reference::lockstep
