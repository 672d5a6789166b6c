// A stride that is not a constant has no known sign, so only constant strides can be set against each other.
#include "codegen/opt/motion.h"

namespace djc::opt {
namespace {

using ir::Word;

Word addedBy(const Motion& motion) { return motion.direction == Direction::Down ? 0 - *motion.stride : *motion.stride; }

}  // namespace

// Adding more than half of 2^32 is better seen as going down.
Motion motionOfAdding(Word stride) {
  if (stride == 0) return {};
  return stride <= ~0U / 2 ? Motion{Direction::Up, stride} : Motion{Direction::Down, 0 - stride};
}

std::optional<Motion> motionOfSum(const Motion& left, const Motion& right) {
  if (isStill(left) || isStill(right)) return isStill(left) ? right : left;
  if (left.stride && right.stride) {
    // Strides that cancel do not make the sum invariant, since one side may stop at 0.
    const Word stride = addedBy(left) + addedBy(right);
    if (stride == 0) return std::nullopt;
    return motionOfAdding(stride);
  }
  if (left.direction != right.direction) return std::nullopt;
  return Motion{left.direction, std::nullopt};
}

// Only a difference that falls is followed. One that rises would first have to get away from 0.
std::optional<Motion> motionOfDifference(const Motion& left, const Motion& right) {
  if (isStill(right) && left.direction != Direction::Up) return left;
  if (isStill(left) && right.direction == Direction::Up) return Motion{Direction::Down, right.stride};
  return std::nullopt;
}

}  // namespace djc::opt
