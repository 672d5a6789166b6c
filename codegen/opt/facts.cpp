// Value range propagation (Harrison, "Compiler Analysis of the Value Ranges for Variables"): each value is known to lie
// between two numbers, and each branch that leads to the present block narrows the ranges of what it compared.
//
//     b0:  if-less v0, 10 -> b1 b2
//     b1:  v1 = add v0, 5                 Here v0 is from 0 to 9, so v1 is from 5 to 14,
//          if-equal v1, 0 -> b3 b4        and this test must fail.
//
// A constant is a range of one number. A reference that is not null is one whose range starts above 0. The outcomes of
// the latest comparisons are kept as well, since ranges cannot say that one unknown value is less than another.
//
// Ranges follow DJ's arithmetic: a sum or product that might wrap can be anything, and a difference stops at zero.
// Every change is logged, so that it can be undone when the walk leaves the blocks in which it holds.
#include "codegen/opt/facts.h"

namespace djc::opt {
namespace {

using ir::Range;

constexpr Word kLargest = ~0U;
// Only the latest comparisons are searched, so that a query takes constant time.
constexpr std::size_t kComparisonsRecalled = 12;
// A join remembers this many references that were not null on the first path into it, to check on the others.
constexpr std::uint32_t kNonNullRecalled = 3;

Word minus(Word left, Word right) { return left > right ? left - right : 0; }

Range unlessItWraps(std::uint64_t low, std::uint64_t high) {
  return high <= kLargest || low == high ? Range{static_cast<Word>(low), static_cast<Word>(high)} : Range{};
}

}  // namespace

Range Facts::rangeOf(ValueId id) const {
  const ir::Instruction& value = function_[id];
  if (value.is(Opcode::Constant)) return {value.immediate, value.immediate};
  const Range known = indexOf(id) < ranges_.size() ? ranges_[id] : Range{};
  return value.nonNull && known.high > 0 ? known & kNotZero : known;
}

Range Facts::rangeOfResult(const ir::Instruction& arithmetic) const {
  const Range left = rangeOf(arithmetic.operands[0]);
  const Range right = rangeOf(arithmetic.operands[1]);
  if (arithmetic.is(Opcode::Add)) {
    return unlessItWraps(std::uint64_t{left.low} + right.low, std::uint64_t{left.high} + right.high);
  }
  if (arithmetic.is(Opcode::Multiply)) {
    return unlessItWraps(std::uint64_t{left.low} * right.low, std::uint64_t{left.high} * right.high);
  }
  const Range difference{minus(left.low, right.high), minus(left.high, right.low)};
  const std::optional<bool> isPositive = decide(Opcode::BranchLess, arithmetic.operands[1], arithmetic.operands[0]);
  if (!isPositive) return difference;
  if (!*isPositive || difference.high == 0) return {0, 0};
  return difference & kNotZero;
}

// Facts that contradict each other describe a path that is never taken, and nothing is gained by learning them.
void Facts::narrow(ValueId id, Range range) {
  const Range narrowed = rangeOf(id) & range;
  if (narrowed.empty() || narrowed == rangeOf(id) || indexOf(id) >= ranges_.size()) return;
  log_.push_back({id, ranges_[id]});
  ranges_[id] = narrowed;
}

void Facts::assumeEdge(BlockId from, BlockId to) {
  const ir::Instruction& last = function_.terminator(from);
  const std::uint32_t index = function_[from].successors.find(to);
  if (last.isBranch()) assume({last.opcode, last.operands[0], last.operands[1], index == 0});
  if (last.is(Opcode::Switch)) {
    narrow(last.operands[0], module_.hierarchy.runsOf(last.method())[last.firstRun + index].classes);
  }
}

// Knowing that a value is not some number helps only if that is at an end of its range.
void Facts::exclude(ValueId id, Range number) {
  const Range range = rangeOf(id);
  if (!number.isSingle() || range.isSingle()) return;
  if (range.low == number.low) narrow(id, {range.low + 1, range.high});
  if (range.high == number.low) narrow(id, {range.low, range.high - 1});
}

void Facts::assume(const Comparison& comparison) {
  const auto [opcode, left, right, holds] = comparison;
  const Range ofLeft = rangeOf(left);
  const Range ofRight = rangeOf(right);
  if (opcode == Opcode::BranchLess && holds) {
    narrow(left, {0, ofRight.high - 1});
    narrow(right, {ofLeft.low + 1, kLargest});
  } else if (opcode == Opcode::BranchLess) {
    narrow(left, {ofRight.low, kLargest});
    narrow(right, {0, ofLeft.high});
  } else if (holds) {
    narrow(left, ofRight);
    narrow(right, ofLeft);
  } else {
    exclude(left, ofRight);
    exclude(right, ofLeft);
  }
  comparisons_.push_back(comparison);
  log_.push_back({ir::kNoValue, {}});
}

std::optional<bool> Facts::recall(Opcode opcode, ValueId left, ValueId right) const {
  for (const Comparison& known : std::span(comparisons_).last(std::min(comparisons_.size(), kComparisonsRecalled))) {
    const bool sameOrder = known.left == left && known.right == right;
    if (!sameOrder && (known.left != right || known.right != left)) continue;
    if (known.opcode == opcode && (sameOrder || opcode == Opcode::BranchEqual)) return known.holds;
    // Of a < b, a == b and b < a, only one can hold.
    if (known.holds) return false;
  }
  return std::nullopt;
}

std::optional<bool> Facts::decide(Opcode opcode, ValueId left, ValueId right) const {
  if (left == right) return opcode == Opcode::BranchEqual;
  const Range ofLeft = rangeOf(left);
  const Range ofRight = rangeOf(right);
  if (opcode == Opcode::BranchLess) {
    if (ofLeft.high < ofRight.low) return true;
    if (ofLeft.low >= ofRight.high) return false;
  } else {
    if ((ofLeft & ofRight).empty()) return false;
    if (ofLeft.isSingle() && ofRight.isSingle()) return true;
  }
  return recall(opcode, left, right);
}

Range Facts::possibleSuccessors(BlockId block, ValueId left, ValueId right) const {
  const ir::Instruction& last = function_.terminator(block);
  const Range all{0, function_[block].successors.size() - 1};
  if (last.isBranch()) {
    const std::optional<bool> holds = decide(last.opcode, left, right);
    if (!holds) return all;
    return *holds ? Range{0, 0} : Range{1, 1};
  }
  // A switch has a successor for each of some runs of classes. Which of those overlap the class number's range?
  const auto runs = module_.hierarchy.runsOf(last.method(), rangeOf(left));
  if (runs.empty()) return all;
  const auto first = static_cast<Word>(runs.data() - module_.hierarchy.runsOf(last.method()).data());
  const Range cases =
      Range{first, first + static_cast<Word>(runs.size()) - 1} & Range{last.firstRun, last.firstRun + all.high};
  return cases.empty() ? all : Range{cases.low - last.firstRun, cases.high - last.firstRun};
}

ir::Operands Facts::latestNonNull() const {
  ir::Operands objects;
  const std::size_t recalled = std::min(log_.size(), kComparisonsRecalled);
  for (std::size_t back = 1; back <= recalled && objects.size() < kNonNullRecalled; ++back) {
    const ValueId value = log_[log_.size() - back].value;
    if (value != ir::kNoValue && function_[value].kind == ir::Kind::Reference && ranges_[value].low > 0) {
      objects.add(value);
    }
  }
  return objects;
}

void Facts::forgetSince(std::size_t size) {
  for (; log_.size() > size; log_.pop_back()) {
    if (log_.back().value == ir::kNoValue) {
      comparisons_.pop_back();
    } else {
      ranges_[log_.back().value] = log_.back().before;
    }
  }
}

}  // namespace djc::opt
