// How compilers written in the course use the machine's registers and memory. docs/dism.md has the pictures.
#pragma once

#include "runtime/program.h"

namespace djc::course {

// The words that every frame has: the return address, the receiver, the static class number, the static method number
// and the caller's frame pointer.
constexpr dism::Word kFrameHeaderWords = 5;

// A frame, less its parameters and locals. With parameter lists it also holds the number of arguments.
constexpr dism::Word frameOverhead(bool hasParameterLists) { return kFrameHeaderWords + (hasParameterLists ? 1 : 0); }

}  // namespace djc::course
