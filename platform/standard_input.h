// Standard input as it arrives, for a program that must answer before the input ends.
#pragma once

#include <string>

namespace djc {

// Waits until there are some bytes. Empty at the end of the input.
std::string readSomeInput();

// Whether readSomeInput would return at once.
bool isInputReady();

}  // namespace djc
