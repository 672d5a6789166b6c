// What the registers hold at one point of the code. A live value that is in no register is in its web's slot.
#pragma once

#include <array>

#include "codegen/dism/machine.h"

namespace djc::machine {

struct RegisterState {
  RegisterState() { values.fill(ir::kNoValue); }

  std::array<ValueId, dism::kRegisterCount> values;
  RegisterSet dirty = 0;  // Those whose value is not in its slot as well, and so must be stored if it is evicted.

  // kNoRegister if the value is in none.
  Register find(ValueId value) const {
    return static_cast<Register>(std::ranges::find(values, value) - values.begin());
  }
  bool holds(ValueId value) const { return find(value) != kNoRegister; }
  bool isFree(Register reg) const { return values[reg] == ir::kNoValue; }
  bool isDirty(Register reg) const { return contains(dirty, reg); }  // False for kNoRegister.

  void set(Register reg, ValueId value, bool isDirty) {
    values[reg] = value;
    dirty &= ~setOf(reg);
    if (isDirty) dirty |= setOf(reg);
  }
  void clear(Register reg) { set(reg, ir::kNoValue, false); }
};

}  // namespace djc::machine
