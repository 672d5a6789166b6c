// Moves the stack pointer where it must move, checks the stack against the heap, and turns slots into addresses.
#pragma once

#include "codegen/dism/frames/slots.h"

namespace djc::machine {

// Whether an optimised function's frame is within the red zone, and at no call larger than the course's would be.
bool frameFits(const Context& context, const Slots& slots);

// The least depth that would do for all its calls.
Word frameWordsOf(const Context& context, const Slots& slots);

// Returns whether the function moves the stack pointer.
bool layOutFrame(const Context& context, const Slots& slots, Function& function);

}  // namespace djc::machine
