// Advises another edition only after trying it.
//
// A stage that meets a word or sign of another edition sees only that token. It cannot tell `f(a, b)`, which DJ 2023
// accepts, from `nat a, b;`, which no edition does. So it only lists the options that might help, and here the program
// is checked again under each of them.
#pragma once

#include "lexer/edition.h"
#include "support/diagnostics.h"
#include "support/source.h"

namespace djc {

// Ends each such error's message with the first of its options that accepts the construct, if one does.
void adviseOnEditions(Diagnostics& diagnostics, const Source& source, const Edition& edition);

}  // namespace djc
