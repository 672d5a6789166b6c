// Long division by shifting and subtracting, as taught at school:
//
//     shifted = stride;  unit = 1
//     while (shifted < distance)  { shift both one digit left }
//     repeat {
//       while (shifted < distance)  { distance -= shifted;  quotient += unit }
//       if (unit == 1) stop
//       shift both one digit right
//     }
//
// A shift to the left is a multiplication by the base. DISM cannot shift to the right, so binary is of no use. But
// multiplication wraps, and modulo 2^32 every odd number has an inverse: multiplying a multiple of 9 by the inverse of
// 9 divides it exactly (Granlund and Montgomery, "Division by Invariant Integers using Multiplication", section 9).
#include "codegen/opt/long_division.h"

namespace djc::opt {
namespace {

// The only small odd base whose inverse fits in one `mov`. A quotient has at most 11 digits.
constexpr Word kBase = 9;
constexpr Word kInverseOfBase = 954'437'177;
static_assert(kBase * kInverseOfBase == 1);

// The smallest number that would wrap if it were shifted left.
constexpr Word kTooLargeToShift = ~0U / kBase + 1;

struct Place {
  ValueId shifted;  // The stride times the unit.
  ValueId unit;     // A power of the base.
};

Place shiftToHighestDigit(Builder& builder, ValueId distance, ValueId stride) {
  const ValueId bound = builder.minimum(distance, builder.number(kTooLargeToShift));
  const BlockId header = builder.openLoop();
  const Place place{builder.phi(stride), builder.phi(builder.number(1))};
  const BlockId done = builder.continueIfLess(place.shifted, bound);
  const ValueId base = builder.number(kBase);
  builder.closeLoop(header, {builder.multiply(place.shifted, base), builder.multiply(place.unit, base)});
  builder.moveTo(done);
  return place;
}

struct Progress {
  ValueId rest;  // Of the distance.
  ValueId quotient;
};

Progress subtractOneDigit(Builder& builder, Place place, Progress before) {
  const BlockId header = builder.openLoop();
  const Progress now{builder.phi(before.rest), builder.phi(before.quotient)};
  const BlockId done = builder.continueIfLess(place.shifted, now.rest);
  builder.closeLoop(header, {builder.subtract(now.rest, place.shifted), builder.add(now.quotient, place.unit)});
  builder.moveTo(done);
  return now;
}

ValueId subtractEachDigit(Builder& builder, Place highest, ValueId distance) {
  const BlockId header = builder.openLoop();
  const Place place{builder.phi(highest.shifted), builder.phi(highest.unit)};
  const Progress before{builder.phi(distance), builder.phi(builder.number(0))};
  const Progress after = subtractOneDigit(builder, place, before);
  const BlockId done = builder.continueIfLess(builder.number(1), place.unit);
  const ValueId inverse = builder.number(kInverseOfBase);
  builder.closeLoop(header, {builder.multiply(place.shifted, inverse), builder.multiply(place.unit, inverse),
                             after.rest, after.quotient});
  builder.moveTo(done);
  return after.quotient;
}

}  // namespace

ValueId emitStridesWithin(Builder& builder, ValueId distance, ValueId stride) {
  const ValueId one = builder.number(1);
  stride = builder.add(builder.subtract(stride, one), one);  // At least 1, since subtraction stops at 0.
  if (stride == one) return builder.subtract(distance, one);
  if (builder.constantOf(distance) && builder.constantOf(stride)) {
    return builder.number(*builder.constantOf(builder.subtract(distance, one)) / *builder.constantOf(stride));
  }
  return subtractEachDigit(builder, shiftToHighestDigit(builder, distance, stride), distance);
}

}  // namespace djc::opt
