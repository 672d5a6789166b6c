// Where the back end has had to settle for less than fully optimised code, and why. Nearly all programs need none of
// it.
//
// A stage that cannot go on notes a fallback here, and generateCode() then compiles the program again.
#pragma once

#include <cstdint>

#include "typecheck/symbols.h"

namespace djc {

// Why a method is compiled as at -O0.
enum class Fallback : std::uint8_t {
  None,               // It is optimised.
  Requested,          // The options ask for it.
  TooManyPhis,        // Its SSA form would be out of all proportion to its source.
  TooManyLiveValues,  // Allocating its registers would take more than linear time.
  FrameTooLarge,      // Its optimised frame would be larger than the memory rule allows.
  TooManyAttempts,    // Other methods kept falling back, so the whole program did.
};

struct Fallbacks {
  IdVector<MethodId, Fallback> methods;
  // The fixed slots ran out, so even code outside recursion keeps a stack pointer.
  bool everywhereUsesStack = false;

  bool isUnoptimised(MethodId method) const { return methods[method] != Fallback::None; }
};

}  // namespace djc
