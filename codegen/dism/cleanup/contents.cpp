// The facts of propagate.cpp's analysis, and how each instruction changes them.
//
// Of memory, only the spill slots are followed. No pointer can reach one, so nothing but a store to the slot itself, a
// call or a move of the stack pointer can make a fact about it false.
#include "codegen/dism/cleanup/contents.h"

#include <numeric>

#include "codegen/dism/frames/memory_map.h"

namespace djc::machine {

Contents::Contents(bool hasStackPointer) : hasStackPointer_(hasStackPointer) {
  std::iota(originals_.begin(), originals_.end(), Register{0});
  slots_.fill(kNoSlot);
  setConstant(kOne, 1);
}

std::optional<Word> Contents::constantIn(Register reg) const {
  return contains(isConstant_, reg) ? std::optional(constants_[reg]) : std::nullopt;
}

Contents::SlotOffset Contents::slotOf(const Instruction& access) const {
  const bool isFixed = access.b == kOne && kStackStart < access.immediate && access.immediate < kNoSlot;
  const bool isOnStack = access.b == kStack && hasStackPointer_ && access.immediate <= kStackStart;
  return isFixed || isOnStack ? static_cast<SlotOffset>(access.immediate) : kNoSlot;
}

Register Contents::holderOf(const Instruction& access) const {
  const SlotOffset slot = slotOf(access);
  if (slot == kNoSlot) return kNoRegister;
  if (slots_[access.a] == slot) return access.a;
  return static_cast<Register>(std::ranges::find(slots_, slot) - slots_.begin());
}

std::optional<bool> Contents::outcomeOf(const Instruction& test) const {
  const bool isEqual = test.is(Operation::BranchEqual);
  const std::optional<Word> left = constantIn(test.a);
  const std::optional<Word> right = constantIn(test.b);
  if (left && right) return isEqual ? *left == *right : *left < *right;
  if (isEqual) return std::nullopt;
  if (right == 1U && contains(nonZero_, test.a)) return false;
  if (left == 0U && contains(nonZero_, test.b)) return true;
  // A reference that is not 0 is not 1 either.
  if (left == 1U && test.reversible && contains(nonZero_, test.b)) return true;
  return std::nullopt;
}

void Contents::forget(Register reg) {
  nonZero_ &= ~setOf(reg);
  isConstant_ &= ~setOf(reg);
  slots_[reg] = kNoSlot;
  originals_[reg] = reg;
  if (!contains(mayHaveCopies_, reg)) return;
  mayHaveCopies_ &= ~setOf(reg);
  for (Register other = 0; other < kNoRegister; ++other) {
    if (originals_[other] == reg) originals_[other] = other;
  }
}

void Contents::setConstant(Register reg, Word number) {
  for (const Register other : Members{isConstant_}) {
    if (other != reg && constants_[other] == number) return setCopy(reg, other);
  }
  forget(reg);
  isConstant_ |= setOf(reg);
  constants_[reg] = number;
  if (number != 0) nonZero_ |= setOf(reg);
}

void Contents::setCopy(Register to, Register from) {
  if (originalOf(to) == originalOf(from)) return;
  forget(to);
  originals_[to] = originalOf(from);
  mayHaveCopies_ |= setOf(originalOf(from));
  slots_[to] = slots_[from];
  constants_[to] = constants_[from];
  if (contains(isConstant_, from)) isConstant_ |= setOf(to);
  if (contains(nonZero_, from)) nonZero_ |= setOf(to);
}

void Contents::setNonZero(Register reg) {
  nonZero_ |= setOf(reg);
  if (!contains(mayHaveCopies_, originalOf(reg))) return;
  for (Register other = 0; other < kNoRegister; ++other) {
    if (originalOf(other) == originalOf(reg)) nonZero_ |= setOf(other);
  }
}

void Contents::execute(const Instruction& instruction) {
  if (instruction.isCopy()) return setCopy(instruction.a, instruction.b);
  switch (instruction.operation) {
    case Operation::Move: return setConstant(instruction.a, instruction.immediate);
    case Operation::Check: return assume(instruction, false);
    case Operation::Load:
      if (const Register holder = holderOf(instruction); holder != kNoRegister) return setCopy(instruction.a, holder);
      forget(instruction.a);
      slots_[instruction.a] = slotOf(instruction);
      return;
    case Operation::Store:
      if (const SlotOffset slot = slotOf(instruction); slot != kNoSlot) {
        std::ranges::replace(slots_, slot, kNoSlot);
        slots_[instruction.a] = slot;
      }
      return;
    default:
      for (const Register reg : Members{instruction.writes()}) {
        if (reg != kOne) forget(reg);
      }
      if (instruction.isCall() || (hasStackPointer_ && contains(instruction.writes(), kStack))) slots_.fill(kNoSlot);
  }
}

void Contents::assume(const Instruction& test, bool outcome) {
  if (test.is(Operation::BranchEqual)) return;
  if (outcome) setNonZero(test.b);
  if (!outcome && contains(nonZero_, test.b)) setNonZero(test.a);
}

bool Contents::intersect(const Contents& other) {
  const RegisterSet nonZeroBefore = nonZero_;
  const RegisterSet isConstantBefore = isConstant_;
  bool lost = false;
  nonZero_ &= other.nonZero_;
  isConstant_ &= other.isConstant_;
  for (Register reg = 0; reg < kNoRegister; ++reg) {
    if (constants_[reg] != other.constants_[reg]) isConstant_ &= ~setOf(reg);
    if (originals_[reg] != reg && originals_[reg] != other.originals_[reg]) {
      originals_[reg] = reg;
      lost = true;
    }
    if (slots_[reg] != kNoSlot && slots_[reg] != other.slots_[reg]) {
      slots_[reg] = kNoSlot;
      lost = true;
    }
  }
  return lost || nonZero_ != nonZeroBefore || isConstant_ != isConstantBefore;
}

}  // namespace djc::machine
