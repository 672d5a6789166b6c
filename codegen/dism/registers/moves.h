// Parallel moves: at a call or on an edge, many values change places as if all at once.
#pragma once

#include "codegen/dism/machine.h"

namespace djc::machine {

struct Place {
  enum class Kind : std::uint8_t { InRegister, InSlot, Constant, Scratch };
  Kind kind;
  Word number;  // Of the register or the web; the constant itself; or the address.

  static Place inRegister(Word reg) { return {Kind::InRegister, reg}; }
  bool isRegister() const { return kind == Kind::InRegister; }
  bool operator==(const Place&) const = default;
};

struct Move {
  Place to;
  Place from;
  ValueId spilled = ir::kNoValue;  // The value, if this only stores it in its own slot.
};

// Appends code that makes the moves, and empties the list. Any of the `usable` registers that is not the target of a
// move may be overwritten, so a register that must keep its value needs a move to itself.
void appendMoves(std::vector<Move>& moves, RegisterSet usable, ValueId source, Code& code);

}  // namespace djc::machine
