// Which instructions an interpreter leaves to `step`.
#pragma once

#include "runtime/engines/tracking.h"

namespace djc::dism {

// This kind stands for them all.
constexpr Kind kSlow = Kind::Read;

// The operation at an address, or one of kind kSlow for input, output, a halt, a fault, a jump out of the program, and
// a call or return that is tracked.
inline Operation operationOrSlow(const Code& code, const Tracking& tracking, Word address) {
  const Operation& operation = code[address];
  const bool leavesProgram = operation.hasFixedTarget() && operation.immediate > code.size();
  return leavesProgram || operation.kind > kSlow || tracking.at(address) != Link::None ? Operation{kSlow} : operation;
}

}  // namespace djc::dism
