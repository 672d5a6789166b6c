// How a value changes from one round of a loop to the next, and how that carries through arithmetic.
#pragma once

#include <cstdint>
#include <optional>

#include "codegen/ir/ir.h"

namespace djc::opt {

enum class Direction : std::uint8_t { Still, Up, Down };

struct Motion {
  Direction direction = Direction::Still;
  std::optional<ir::Word> stride = 0;  // If it is a constant.
};

inline bool isStill(const Motion& motion) { return motion.direction == Direction::Still; }

// Of a value to which each round adds this, modulo 2^32.
Motion motionOfAdding(ir::Word stride);

// These give nothing if the result does not move evenly in one known direction.
std::optional<Motion> motionOfSum(const Motion& left, const Motion& right);
std::optional<Motion> motionOfDifference(const Motion& left, const Motion& right);

}  // namespace djc::opt
