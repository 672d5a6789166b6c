// A value in the first round is a copy of the instructions that compute it, with each phi replaced by its start.
// A stride follows the rules of sums and products: that of x + y is the sum of theirs, and that of x * c is c times
// x's.
#include "codegen/opt/first_round.h"

#include <utility>

namespace djc::opt {

ValueId FirstRound::valueOf(ValueId id) {
  id = loop_.resolve(id);
  if (!loop_.motions.contains(id)) return id;
  if (!values_.contains(id)) values_[id] = copy(id);
  return values_[id];
}

ValueId FirstRound::strideOf(ValueId id) {
  id = loop_.resolve(id);
  const Motion motion = loop_.motionOf(id);
  if (motion.stride) return builder_.number(*motion.stride);
  if (!strides_.contains(id)) strides_[id] = computeStride(id);
  return strides_[id];
}

ValueId FirstRound::gapOf(const Limit& limit) {
  const ValueId high = valueOf(limit.high);
  const ValueId low = valueOf(limit.low);
  return limit.wraps ? builder_.wrappingSubtract(high, low) : builder_.subtract(high, low);
}

ValueId FirstRound::copy(ValueId id) {
  ir::Instruction original = function_[id];
  if (original.is(Opcode::Phi)) return original.operands[loop_.entryEdge];
  for (ValueId& operand : original.operands) operand = valueOf(operand);
  Builder copier(function_, builder_.block(), original.origin);
  if (original.isArithmetic()) return copier.arithmetic(original.opcode, original.operands[0], original.operands[1]);
  return copier.emit(original.opcode, original.kind, original.operands, original.immediate);
}

ValueId FirstRound::sumOfStrides(ValueId one, ValueId other) {
  const ValueId first = strideOf(one);
  return builder_.add(first, strideOf(other));
}

ValueId FirstRound::computeStride(ValueId id) {
  if (const InductionVariable* variable = loop_.variableOf(id)) {
    if (variable->follows) return strideOf(*variable->follows);
    ValueId sum = builder_.number(0);
    for (const ValueId amount : variable->amounts) sum = builder_.add(sum, valueOf(amount));
    return sum;
  }
  ValueId moving = loop_.resolve(function_[id].operands[0]);
  ValueId other = loop_.resolve(function_[id].operands[1]);
  if (!function_[id].is(Opcode::Multiply)) return sumOfStrides(moving, other);
  if (loop_.motionOf(moving).direction == Direction::Still) std::swap(moving, other);
  const ValueId stride = strideOf(moving);
  return builder_.multiply(stride, valueOf(other));
}

}  // namespace djc::opt
