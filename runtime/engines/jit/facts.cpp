// How each operation and branch changes what is known. Native code omits checks on the strength of these rules.
#include "runtime/engines/jit/facts.h"

#include <algorithm>
#include <bit>

namespace djc::dism {
namespace {

// The range of a sum or product, given its bounds before wrapping.
Range wrapped(std::uint64_t low, std::uint64_t high) {
  return low >> 32 == high >> 32 ? Range{static_cast<Word>(low), static_cast<Word>(high)} : Range{};
}

Word stopAtZero(Word left, Word right) { return left > right ? left - right : 0; }

}  // namespace

std::optional<Range> basesFor(Word offset) {
  const std::int64_t lowest = -std::int64_t{static_cast<std::int32_t>(offset)};
  const std::int64_t highest = lowest + kMemorySize - 1;
  if (highest < 0) return std::nullopt;
  return Range{static_cast<Word>(std::max<std::int64_t>(lowest, 0)), static_cast<Word>(highest)};
}

Facts Facts::exactly(const Registers& registers) {
  Facts facts;
  for (Word reg = 0; reg < kRegisterCount; ++reg) facts.ranges_[reg] = {registers[reg], registers[reg]};
  return facts;
}

std::optional<Word> Facts::constant(std::uint8_t reg) const {
  return ranges_[reg].isConstant() ? std::optional(ranges_[reg].low) : std::nullopt;
}

bool Facts::isAtLeast(std::uint8_t upper, std::uint8_t lower) const {
  return upper == lower || ranges_[upper].low >= ranges_[lower].high || (order_ & orderBit(upper, lower)) != 0;
}

Range Facts::resultOf(const Operation& operation) const {
  const Range left = ranges_[operation.left];
  const Range right = ranges_[operation.right];
  switch (operation.kind) {
    case Kind::Add: return wrapped(std::uint64_t{left.low} + right.low, std::uint64_t{left.high} + right.high);
    case Kind::Mul: return wrapped(std::uint64_t{left.low} * right.low, std::uint64_t{left.high} * right.high);
    case Kind::Sub:
      if (isAtLeast(operation.right, operation.left)) return {0, 0};
      return {stopAtZero(left.low, right.high), stopAtZero(left.high, right.low)};
    default: return {operation.immediate, operation.immediate};
  }
}

bool Facts::holdFor(const Registers& registers) const {
  for (Word reg = 0; reg < kRegisterCount; ++reg) {
    if (registers[reg] < ranges_[reg].low || registers[reg] > ranges_[reg].high) return false;
  }
  for (std::uint64_t pairs = order_; pairs != 0; pairs &= pairs - 1) {
    const auto pair = static_cast<Word>(std::countr_zero(pairs));
    if (registers[pair / kRegisterCount] < registers[pair % kRegisterCount]) return false;
  }
  return true;
}

void Facts::assign(std::uint8_t reg, Range range) {
  constexpr std::uint64_t kFirstAsUpper = 0xFF;
  constexpr std::uint64_t kFirstAsLower = 0x0101010101010101;
  ranges_[reg] = range;
  order_ &= ~(kFirstAsUpper << (reg * kRegisterCount) | kFirstAsLower << reg);
}

std::optional<Range> Facts::requiredBases(const Operation& access, AddressCheck check) const {
  constexpr Word kHighestRoomyBase = kMemorySize - 128;
  // Four times a larger offset would not fit in a host instruction.
  constexpr Word kLargestOffset = 1 << 28;
  std::optional<Range> bases = basesFor(access.immediate);
  if (!bases || bases->low > kLargestOffset || check == AddressCheck::Sum) return std::nullopt;
  const Range known = ranges_[access.left];
  if (check == AddressCheck::Roomy && bases->low == 0 && known.high > bases->high && known.low <= kHighestRoomyBase) {
    bases->high = std::min(bases->high, kHighestRoomyBase);
  }
  return bases;
}

void Facts::pass(const Operation& operation, AddressCheck check) {
  if (operation.kind <= Kind::Mov) assign(operation.result, resultOf(operation));
  if (operation.kind == Kind::Read) assign(operation.result, {0, kLargestImmediate});
  if (operation.kind != Kind::Load && operation.kind != Kind::Store) return;
  if (const std::optional<Range> bases = requiredBases(operation, check)) {
    Range& base = ranges_[operation.left];
    const Range both{std::max(base.low, bases->low), std::min(base.high, bases->high)};
    if (both.low <= both.high) base = both;
  }
  if (operation.kind == Kind::Load) assign(operation.result, {});
}

// R[upper] >= R[lower] + margin.
bool Facts::assumeAtLeast(std::uint8_t upper, std::uint8_t lower, Word margin) {
  Range& high = ranges_[upper];
  Range& low = ranges_[lower];
  if (std::uint64_t{low.low} + margin > high.high || (margin > 0 && isAtLeast(lower, upper))) return false;
  high.low = std::max(high.low, low.low + margin);
  low.high = std::min(low.high, high.high - margin);
  order_ |= orderBit(upper, lower);
  return true;
}

bool Facts::assumeDifferent(std::uint8_t reg, std::uint8_t other) {
  return !isAtLeast(reg, other) || assumeAtLeast(reg, other, 1);
}

std::optional<Facts> Facts::afterBranch(const Operation& branch, bool taken) const {
  Facts facts = *this;
  const std::uint8_t left = branch.left;
  const std::uint8_t right = branch.right;
  bool isPossible = false;
  if (branch.kind == Kind::IfLess) {
    isPossible = taken ? facts.assumeAtLeast(right, left, 1) : facts.assumeAtLeast(left, right, 0);
  } else if (taken) {
    isPossible = facts.assumeAtLeast(left, right, 0) && facts.assumeAtLeast(right, left, 0);
  } else {
    isPossible = facts.assumeDifferent(left, right) && facts.assumeDifferent(right, left);
  }
  return isPossible ? std::optional(facts) : std::nullopt;
}

bool Facts::merge(const Facts& other, bool widen) {
  bool changed = (order_ & ~other.order_) != 0;
  order_ &= other.order_;
  for (Word reg = 0; reg < kRegisterCount; ++reg) {
    const Range theirs = other.ranges_[reg];
    Range merged = ranges_[reg];
    if (theirs.low < merged.low) merged.low = widen ? 0 : theirs.low;
    if (theirs.high > merged.high) merged.high = widen ? UINT32_MAX : theirs.high;
    changed = changed || merged != ranges_[reg];
    ranges_[reg] = merged;
  }
  return changed;
}

}  // namespace djc::dism
