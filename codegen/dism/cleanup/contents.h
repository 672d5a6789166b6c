// What is known about the contents of the registers at one point of machine code.
#pragma once

#include <array>
#include <optional>

#include "codegen/dism/machine.h"

namespace djc::machine {

class Contents {
 public:
  // With `hasStackPointer`, an address that is based on kStack is a slot.
  explicit Contents(bool hasStackPointer);

  std::optional<Word> constantIn(Register reg) const;
  // The register that this one is a copy of, or else itself.
  Register originalOf(Register reg) const { return originals_[reg]; }
  // The register that holds the word that a Load or Store addresses, or kNoRegister.
  Register holderOf(const Instruction& access) const;
  // The outcome of a branch or a Check, if it is certain.
  std::optional<bool> outcomeOf(const Instruction& test) const;

  void execute(const Instruction& instruction);
  void assume(const Instruction& test, bool outcome);
  // Keeps only what holds in `other` as well. Returns whether anything was lost.
  bool intersect(const Contents& other);

 private:
  // Stack slots have small offsets and fixed slots large ones, so the offset alone tells all slots apart.
  using SlotOffset = std::uint16_t;
  static constexpr SlotOffset kNoSlot = 0xFFFF;

  SlotOffset slotOf(const Instruction& access) const;
  void forget(Register reg);
  void setConstant(Register reg, Word number);
  void setCopy(Register to, Register from);
  void setNonZero(Register reg);

  bool hasStackPointer_;
  RegisterSet nonZero_ = 0;
  RegisterSet isConstant_ = 0;
  RegisterSet mayHaveCopies_ = 0;  // Saves looking for the copies of a register each time that it is written.
  std::array<Register, dism::kRegisterCount> originals_{};
  std::array<SlotOffset, dism::kRegisterCount> slots_{};  // A slot that holds the same as the register.
  std::array<Word, dism::kRegisterCount> constants_{};
};

}  // namespace djc::machine
