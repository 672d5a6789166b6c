// Where the back end has had to settle for less than fully optimised code, and why. Nearly all programs need none of
// it.
//
// A stage that cannot go on notes a fallback here, and generateCode() then compiles the program again.
#pragma once

#include <cstdint>
#include <string_view>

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

// When and why the compiler gave up optimising, to follow the word "because". Empty if it did not.
constexpr std::string_view reasonFor(Fallback fallback) {
  switch (fallback) {
    case Fallback::None:
    case Fallback::Requested: break;
    case Fallback::TooManyPhis: return "building its SSA form would have taken too many phis for its size";
    case Fallback::TooManyLiveValues: return "register allocation found too many values live at once";
    case Fallback::FrameTooLarge: return "after register allocation its frame was larger than the memory rule allows";
    case Fallback::TooManyAttempts: return "each attempt to compile the program made further methods fall back";
  }
  return "";
}

struct Fallbacks {
  IdVector<MethodId, Fallback> methods;
  // The fixed slots ran out, so even code outside recursion keeps a stack pointer.
  bool everywhereUsesStack = false;

  bool isUnoptimised(MethodId method) const { return methods[method] != Fallback::None; }
};

}  // namespace djc
