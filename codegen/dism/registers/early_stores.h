// Stores a spilled value straight after its definition, where that is no dearer than storing it when it is evicted.
#pragma once

#include "codegen/dism/registers/registers.h"

namespace djc::machine {

void storeEarly(const Context& context, const IdVector<ValueId, Definition>& definitions, Function& function);

}  // namespace djc::machine
