// Lists the ways round a loop on which it might do nothing but count. induction.cpp then looks at each more closely.
#pragma once

#include <vector>

#include "codegen/ir/flow.h"

namespace djc::opt {

// The blocks that one round goes through, from the header to a block that leads back to it.
using LoopPath = ir::SmallVector<ir::BlockId, 7>;

// The paths round a small innermost loop that make no call or object, neither read nor print, and change no reference.
std::vector<LoopPath> findQuietPaths(const ir::Function& function, const ir::Flow& flow, const ir::Loop& loop);

}  // namespace djc::opt
