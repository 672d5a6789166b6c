// What is known about the registers at one point of a program, whichever way it was reached.
//
// DISM has no immediate operands, no plain move and no plain jump, so even fair code for a real processor needs to
// know which registers hold constants. Ranges give that, and also show which addresses need no check and which
// subtractions cannot stop at 0. This is interval analysis (Cousot and Cousot, 1977) with an order between registers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "runtime/engines/machine.h"

namespace djc::dism {

struct Range {
  Word low = 0;
  Word high = UINT32_MAX;

  bool isConstant() const { return low == high; }
  bool operator==(const Range&) const = default;
};

// The values of a base register that make `base + offset` an address, other than by wrapping past 2^32.
std::optional<Range> basesFor(Word offset);

// How native code checks the address of a load or store. If a check fails, `step` decides whether it is a fault.
enum class AddressCheck : std::uint8_t {
  Roomy,  // The base must leave room above it, so that later accesses through it need no check at all.
  Tight,  // The base must be in `basesFor`.
  Sum,    // The sum must be in range, which says nothing about the base.
};

class Facts {
 public:
  static Facts exactly(const Registers& registers);

  Range rangeOf(std::uint8_t reg) const { return ranges_[reg]; }
  std::optional<Word> constant(std::uint8_t reg) const;
  bool isAtLeast(std::uint8_t upper, std::uint8_t lower) const;
  // The result of an Add, Sub, Mul or Mov.
  Range resultOf(const Operation& operation) const;
  bool holdFor(const Registers& registers) const;

  // What a load or store requires of its base, or nothing if it checks the sum.
  std::optional<Range> requiredBases(const Operation& access, AddressCheck check) const;

  // Moves past an operation that is no jump.
  void pass(const Operation& operation, AddressCheck check);
  // The facts on one edge of a conditional branch, or nothing if that edge is never followed.
  std::optional<Facts> afterBranch(const Operation& branch, bool taken) const;
  // Keeps what is true of both, and says whether that is less. To `widen` is to give up each bound that moves.
  bool merge(const Facts& other, bool widen);

 private:
  static constexpr std::uint64_t orderBit(unsigned upper, unsigned lower) {
    return std::uint64_t{1} << (upper * kRegisterCount + lower);
  }
  void assign(std::uint8_t reg, Range range);
  bool assumeAtLeast(std::uint8_t upper, std::uint8_t lower, Word margin);
  bool assumeDifferent(std::uint8_t reg, std::uint8_t other);

  std::array<Range, kRegisterCount> ranges_;
  std::uint64_t order_ = 0;  // orderBit(a, b) is set if R[a] >= R[b].
};

}  // namespace djc::dism
