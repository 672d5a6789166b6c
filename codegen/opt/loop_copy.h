// What peeling and unrolling share: choosing the loops that are cheap to copy, and copying one.
#pragma once

#include "codegen/ir/flow.h"
#include "codegen/opt/duplicator.h"

namespace djc::opt {

// Innermost, without calls, and of at most `largest` instructions.
bool isSmallLoop(const ir::Function& function, const ir::Flow& flow, const ir::Loop& loop, std::uint32_t largest);

// Copies the blocks of a loop, header first. The copy leaves by the same exits, and goes round to the original's
// header. Returns its header, which nothing enters yet.
ir::BlockId copyLoop(ir::Function& function, Duplicator& duplicator, std::span<const ir::BlockId> blocks);

}  // namespace djc::opt
