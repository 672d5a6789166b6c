// Each copied block starts out with its original's successors, and is then turned toward their copies.
#include "codegen/opt/loop_copy.h"

namespace djc::opt {

using ir::BlockId;

bool isSmallLoop(const ir::Function& function, const ir::Flow& flow, const ir::Loop& loop, std::uint32_t largest) {
  if (loop.depth == 0 || !loop.isInnermost) return false;
  std::uint32_t size = 0;
  for (const BlockId block : flow.blocksOf(loop)) {
    size += function.size(block);
    if (std::ranges::any_of(function[block].code, [&](ir::ValueId id) { return function[id].isCall(); })) return false;
  }
  return size <= largest;
}

BlockId copyLoop(ir::Function& function, Duplicator& duplicator, std::span<const BlockId> blocks) {
  std::vector<BlockId> copies;
  for (const BlockId block : blocks) copies.push_back(duplicator.copy(block));
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    for (const BlockId to : function[blocks[index]].successors) {
      const auto target = std::ranges::find(blocks, to) - blocks.begin();
      const bool isWithinRound = target > 0 && target < std::ssize(blocks);
      if (isWithinRound) duplicator.redirect(copies[index], to, copies[target]);
    }
  }
  return copies[0];
}

}  // namespace djc::opt
