// The allocator stores a value when it is evicted. If that happens as often as the value is made, one store straight
// after its definition is no dearer, and frees the register sooner.
#pragma once

#include "codegen/dism/context.h"

namespace djc::machine {

// Where a value first stands in a register.
struct Definition {
  std::uint32_t index = 0;  // Of the instruction that follows, in the value's block.
  Register reg = kNoRegister;
};

void storeEarly(const Context& context, const IdVector<ValueId, Definition>& definitions, Function& function);

}  // namespace djc::machine
