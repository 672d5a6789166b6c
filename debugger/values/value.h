// A word of the machine, with what is known about it.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>

#include "debugger/motion/timeline.h"
#include "typecheck/symbols.h"

namespace djc::debugger {

using dism::Place;
using dism::Word;

// A request that cannot be carried out. Its text is a whole sentence, safe for a terminal.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Value {
  Word word = 0;
  std::optional<Place> place;  // Where it is kept, unless it was computed.
  std::optional<Type> type;    // None for a plain word.
  // The place means something only while at least this many calls are in progress.
  std::size_t depth = 0;
};

// The word of memory at an address. Throws Refusal if there is none.
Value valueAt(Word address, const dism::Machine& machine);

}  // namespace djc::debugger
