// Final value replacement: a loop that only counts (induction.h) need not run round by round.
//
// If it counts in ones, the trip count is a difference, and the loop gives way to its result:
//
//     for (0; i < n; i = i + 1) { sum = sum + b; }      =>      k = n - i;  sum = sum + k * b;  i = i + k
//
// Otherwise the trip count is a quotient. The loop then stays, but is *fast-forwarded* to its last rounds:
//
//                                                               if (26 * b < a) {
//                                                                 k = strides of b within a - b  (long_division.cpp)
//                                                                 a = a - k * b;  q = q + k
//                                                               }
//     for (0; !(a < b); q = q + 1) { a = a - b; }       =>      for (0; !(a < b); q = q + 1) { a = a - b; }
//
// Only rounds that are sure to run are skipped, so the loop itself still deals with every hard case: a stride that
// wraps past the bound, a subtraction that stops at 0, or a divisor of 0, with which it never ends.
#include "codegen/opt/first_round.h"
#include "codegen/opt/long_division.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// About how many steps it takes to skip rounds: for the products alone; more for a long division whose quotient is
// small; and more again for a division whose quotient may well be large.
constexpr Word kStepsOfSkipping = 24;
constexpr Word kStepsOfSmallDivision = 52;
constexpr Word kStepsOfLargeDivision = 220;
// A start this small is not worth the step that taking it from the bound would cost.
constexpr Word kNegligible = 8;
// When a loop gives way to its result, the one around it may be left only counting. Each level takes another sweep.
constexpr int kDeepestNest = 4;

// Up to this many rounds, running them is quicker than skipping them.
Word breakEvenRounds(const CountingLoop& loop) {
  Word steps = kStepsOfSkipping;
  if (loop.strideOf(loop.limits[0]) != 1U) steps += kStepsOfSmallDivision;
  for (const Limit& limit : std::span(loop.limits).subspan(1)) {
    if (loop.strideOf(limit) != loop.strideOf(loop.limits[0])) steps += kStepsOfLargeDivision;
  }
  for (const InductionVariable& variable : loop.variables) {
    if (loop.needsOwnDivision(variable)) steps += kStepsOfLargeDivision;
  }
  return 1 + steps / loop.stepsPerRound;
}

class LoopRewriter {
 public:
  // The new code goes between the old preheader and a new one, which has only the jump.
  LoopRewriter(ir::Function& function, const CountingLoop& loop)
      : function_(function),
        loop_(loop),
        builder_(function, loop.preheader, function.terminator(loop.header).origin),
        entrance_(function.splitBlock(loop.preheader, function[loop.preheader].code.size() - 1)) {}

  // The loop is left with the part of its last round that comes before the test.
  void replaceByResult() {
    FirstRound first(function_, loop_, builder_);
    advance(first, first.gapOf(loop_.limits[0]));
    function_.keepOnlySuccessor(loop_.exactExit->first, loop_.exactExit->second);
  }

  void fastForward() {
    FirstRound beforeGuard(function_, loop_, builder_);
    for (const auto& [opcode, left, right, holds] : loop_.conditions) {
      const ValueId first = beforeGuard.valueOf(left);
      goOnIf({opcode, first, beforeGuard.valueOf(right), holds});
    }
    function_[goOnIf(leavesManyRounds(beforeGuard, loop_.limits[0]))].likelihood = ir::Likelihood::Rare;

    // What only this path needs must not be computed before the guard.
    FirstRound first(function_, loop_, builder_);
    for (const Limit& limit : std::span(loop_.limits).subspan(1)) goOnIf(leavesManyRounds(first, limit));
    for (const auto& [one, other] : loop_.distinctObjects) {
      const ValueId object = first.valueOf(one);
      goOnIf({Opcode::BranchEqual, object, first.valueOf(other), false});
    }
    for (const InductionVariable& variable : loop_.variables) {
      if (!variable.follows) continue;
      const ValueId second = valueAfter(first, variable, builder_.number(1));
      goOnIf({Opcode::BranchEqual, second, first.valueOf(*variable.follows), true});
    }
    advance(first, roundsSureToRun(first));
  }

 private:
  // Otherwise the loop starts from its first round. Returns the branch.
  ValueId goOnIf(const Condition& test) {
    const BlockId next = builder_.addBlock();
    const ValueId branch = builder_.branch(test.opcode, test.left, test.right, test.holds ? next : entrance_,
                                           test.holds ? entrance_ : next);
    builder_.moveTo(next);
    return branch;
  }

  // A small quotient pays for this test, so it is made as short as it can be. It may be wrong, at a cost only in steps.
  Condition leavesManyRounds(FirstRound& first, const Limit& limit) {
    const ValueId stride = first.strideOf(limit);
    const ValueId many = builder_.multiply(stride, builder_.number(breakEvenRounds(loop_)));
    const ValueId low = first.valueOf(withoutSmallOffsets(limit.low));
    const ValueId high = first.valueOf(withoutSmallOffsets(limit.high));
    if (!limit.wraps && isFewStrides(low, stride)) return {Opcode::BranchLess, many, high, true};
    if (!limit.wraps && function_.isConstant(many)) {
      if (function_.isConstant(low)) return {Opcode::BranchLess, builder_.add(low, many), high, true};
      if (function_.isConstant(high)) return {Opcode::BranchLess, low, builder_.subtract(high, many), true};
    }
    return {Opcode::BranchLess, many, first.gapOf(limit), true};
  }

  // For `a + 1`, or for `a - b` where b is the stride of a, gives a.
  ValueId withoutSmallOffsets(ValueId id) const {
    id = loop_.resolve(id);
    const bool isOffset = function_[id].is(Opcode::Add) || function_[id].is(Opcode::Subtract);
    if (!isOffset || !loop_.motions.contains(id)) return id;
    const ValueId base = withoutSmallOffsets(function_[id].operands[0]);
    const ValueId offset = loop_.resolve(function_[id].operands[1]);
    const InductionVariable* variable = loop_.variableOf(base);
    const bool isStride = variable != nullptr && std::ranges::count(variable->amounts, offset) > 0;
    return isStride || isNegligible(offset) ? base : id;
  }

  bool isNegligible(ValueId id) const { return function_.isConstant(id) && function_[id].immediate <= kNegligible; }

  // As the bound of a division is, or a sum of divisors that has only just begun.
  bool isFewStrides(ValueId value, ValueId stride) const {
    const auto isSmall = [&](ValueId id) { return id == stride || isNegligible(id); };
    return isSmall(value) ||
           (function_[value].isArithmetic() && std::ranges::all_of(function_[value].operands, isSmall));
  }

  // Limits with the same stride share one division.
  ValueId roundsSureToRun(FirstRound& first) {
    std::map<ValueId, ValueId> gapOfStride;
    for (const Limit& limit : loop_.limits) {
      const ValueId gap = first.gapOf(limit);
      const auto [entry, isNew] = gapOfStride.try_emplace(first.strideOf(limit), gap);
      if (!isNew) entry->second = builder_.minimum(entry->second, gap);
    }
    std::optional<ValueId> fewest;
    for (const auto& [stride, gap] : gapOfStride) {
      const ValueId rounds = emitStridesWithin(builder_, gap, stride);
      fewest = fewest ? builder_.minimum(*fewest, rounds) : rounds;
    }
    return *fewest;
  }

  // Enters the loop as it would be after that many rounds.
  void advance(FirstRound& first, ValueId rounds) {
    std::vector<std::pair<ValueId, ValueId>> results;
    // Counting the rounds is the work of the loop's test, but each result is that of the operator that it replaces.
    const Origin test = builder_.origin();
    for (const InductionVariable& variable : loop_.variables) {
      builder_.setOrigin(variable.origin.span.empty() ? test : variable.origin);
      results.emplace_back(variable.value, valueAfter(first, variable, rounds));
    }
    builder_.setOrigin(test);
    if (loop_.depthCount) {
      // A copy, since new instructions may move the old ones.
      const ValueId depth = function_[*loop_.depthCount].operands[0];
      results.emplace_back(depth, countDepthOf(rounds));
    }
    // The stores come after all the loads.
    for (const auto& [variable, result] : results) {
      if (function_[variable].is(Opcode::Phi)) {
        startPhiFrom(variable, result);
      } else {
        const ValueId object = first.valueOf(function_[variable].operands[0]);
        builder_.emit(Opcode::Store, ir::Kind::None, {object, result}, function_[variable].immediate);
      }
    }
    builder_.jump(entrance_);
  }

  ValueId valueAfter(FirstRound& first, const InductionVariable& variable, ValueId rounds) {
    const ValueId start = first.valueOf(variable.value);
    const ValueId stride = first.strideOf(variable.value);
    if (!variable.saturates) {
      const ValueId change = builder_.multiply(rounds, stride);
      const bool rises = loop_.motionOf(variable.value).direction == Direction::Up;
      return rises ? builder_.add(start, change) : builder_.wrappingSubtract(start, change);
    }
    if (!loop_.needsOwnDivision(variable)) return builder_.subtract(start, builder_.multiply(rounds, stride));
    // The product might wrap, so take the strides that fit, and then one more if there are rounds left.
    const ValueId fitting = builder_.minimum(rounds, emitStridesWithin(builder_, start, stride));
    const ValueId rest = builder_.subtract(start, builder_.multiply(fitting, stride));
    const ValueId oneMore = builder_.minimum(builder_.subtract(rounds, fitting), builder_.number(1));
    return builder_.subtract(rest, builder_.multiply(oneMore, stride));
  }

  // The rounds of a loop that was a recursion use up memory even when they are skipped.
  ValueId countDepthOf(ValueId rounds) {
    ir::Instruction count = function_[*loop_.depthCount];
    if (!function_.isConstant(count.operands[1], 1)) {
      rounds = builder_.minimum(rounds, builder_.number(dism::kMemorySize));  // So that the product cannot wrap.
    }
    count.operands[0] = function_[count.operands[0]].operands[loop_.entryEdge];
    count.operands[1] = builder_.multiply(rounds, count.operands[1]);
    return function_.append(builder_.block(), std::move(count));
  }

  // The edges that lead to the entrance so far keep the old start, and the one that is about to be added has the new.
  void startPhiFrom(ValueId phi, ValueId start) {
    ir::Operands starts;
    for (std::uint32_t edge = 0; edge < function_[entrance_].predecessors.size(); ++edge) {
      starts.add(function_[phi].operands[loop_.entryEdge]);
    }
    starts.add(start);
    const ValueId merged =
        function_.prepend(entrance_, {.opcode = Opcode::Phi, .kind = ir::Kind::Number, .operands = std::move(starts)});
    function_[phi].operands[loop_.entryEdge] = merged;
  }

  ir::Function& function_;
  const CountingLoop& loop_;
  Builder builder_;
  BlockId entrance_;
};

// A large stride, or a small constant bound, leaves no room for many rounds.
bool mayHaveManyRounds(const ir::Function& function, const CountingLoop& loop) {
  return std::ranges::all_of(loop.limits, [&](const Limit& limit) {
    const std::uint64_t stride = loop.strideOf(limit).value_or(1);
    const Word low = function.isConstant(limit.low) && !limit.wraps ? function[limit.low].immediate : 0;
    const Word high = function.isConstant(limit.high) && !limit.wraps ? function[limit.high].immediate : ~0U;
    return low + stride * breakEvenRounds(loop) < high;
  });
}

std::vector<CountingLoop> findCountingLoops(ir::Function& function, const ir::Flow& flow) {
  std::vector<CountingLoop> found;
  for (const ir::Loop& loop : flow.loops) {
    if (std::optional<CountingLoop> counting = analyseCountingLoop(function, flow, loop)) {
      found.push_back(std::move(*counting));
    }
  }
  return found;
}

}  // namespace

bool willBeFastForwarded(const ir::Function& function, const CountingLoop& loop) {
  return !loop.exactExit && mayHaveManyRounds(function, loop);
}

bool replaceCountingLoops(Context& /*context*/, ir::Function& function, const ir::Flow& flow) {
  bool changed = false;
  std::vector<CountingLoop> loops = findCountingLoops(function, flow);
  const auto isExact = [](const CountingLoop& loop) { return loop.exactExit.has_value(); };
  for (int level = 0; level < kDeepestNest && std::ranges::any_of(loops, isExact); ++level) {
    for (const CountingLoop& loop : loops) {
      if (isExact(loop)) LoopRewriter(function, loop).replaceByResult();
    }
    tidy(function);
    loops = findCountingLoops(function, ir::Flow(function));
    changed = true;
  }
  return changed;
}

bool fastForwardLoops(Context& /*context*/, ir::Function& function, const ir::Flow& flow) {
  std::vector<CountingLoop> loops = findCountingLoops(function, flow);
  std::erase_if(loops, [&](const CountingLoop& loop) { return !willBeFastForwarded(function, loop); });
  for (const CountingLoop& loop : loops) LoopRewriter(function, loop).fastForward();
  return !loops.empty();
}

}  // namespace djc::opt
