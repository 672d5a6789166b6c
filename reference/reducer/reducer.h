// Shrinks a program that shows a fault, for as long as it still shows it.
#pragma once

#include <functional>
#include <string>

#include "lexer/edition.h"

namespace djc::reference {

// Says whether a smaller text still shows the fault. It is offered ill-typed and endless programs too, and must turn
// down whatever it does not want.
using ShowsFault = std::function<bool(const std::string& source)>;

// Call this inside runOnLargeStack.
std::string reduce(std::string source, const Edition& edition, const ShowsFault& showsFault);

}  // namespace djc::reference
