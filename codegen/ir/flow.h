// The shape of a function's graph: an order for its blocks, their dominators and their loops.
//
// DJ has no goto and no pass makes one, so every loop has a single header and a single edge that enters it.
#pragma once

#include <span>
#include <vector>

#include "codegen/ir/ir.h"

namespace djc::ir {

enum class LoopId : std::uint32_t {};  // Indexes Flow::loops.

constexpr LoopId kNoLoop{0};  // Stands for the whole function.

struct Loop {
  BlockId header = kEntry;
  BlockId preheader = kNoBlock;  // The block that jumps into it.
  LoopId parent = kNoLoop;
  std::uint32_t depth = 0;
  std::uint32_t first = 0;  // Its blocks are Flow::order[first] and the `size - 1` that follow.
  std::uint32_t size = 0;
  bool isInnermost = true;
};

// The reachable blocks, each after all its predecessors but those that close a loop.
std::vector<BlockId> reversePostorder(const Function& function);

class Flow {
 public:
  explicit Flow(const Function& function);

  std::vector<BlockId> order;    // As reversePostorder(), with the blocks of each loop together.
  IdVector<LoopId, Loop> loops;  // An inner loop comes after the loops around it.

  bool isReachable(BlockId block) const { return nodes_[block].position != kUnreached; }
  std::uint32_t positionOf(BlockId block) const { return nodes_[block].position; }
  bool isBackEdge(BlockId from, BlockId to) const { return positionOf(to) <= positionOf(from); }

  BlockId dominatorOf(BlockId block) const { return nodes_[block].dominator; }
  bool dominates(BlockId above, BlockId below) const {
    return nodes_[below].treeIndex - nodes_[above].treeIndex < nodes_[above].treeSize;
  }
  // A pre-order walk of the dominator tree that also puts a block after its forward predecessors.
  std::vector<BlockId> dominatorOrder() const;

  bool hasLoops() const { return loops.size() > 1; }
  LoopId loopOf(BlockId block) const { return nodes_[block].loop; }
  bool isHeader(BlockId block) const { return loopOf(block) != kNoLoop && loops[loopOf(block)].header == block; }
  bool contains(const Loop& loop, BlockId block) const { return positionOf(block) - loop.first < loop.size; }
  bool leavesLoop(BlockId from, BlockId to) const { return !contains(loops[loopOf(from)], to); }
  std::span<const BlockId> blocksOf(const Loop& loop) const { return std::span(order).subspan(loop.first, loop.size); }

 private:
  static constexpr std::uint32_t kUnreached = ~0U;

  struct Node {
    std::uint32_t position = kUnreached;
    BlockId dominator = kNoBlock;
    std::uint32_t treeIndex = 0;
    std::uint32_t treeSize = 1;
    LoopId loop = kNoLoop;
  };

  BlockId dominatorOfJoin(const Function& function, BlockId join) const;
  void findDominators(const Function& function);
  void findLoops(const Function& function);
  void fillLoop(const Function& function, LoopId id, IdVector<BlockId, BlockId>& outermost);
  void gatherLoops();

  IdVector<BlockId, Node> nodes_;
};

// Keeps a walk in Flow::dominatorOrder() in step with a log of changes that hold only below the block that made them.
class DominatorScopes {
 public:
  explicit DominatorScopes(const Flow& flow) : flow_(flow) {}

  // Given the log's size, returns the size to cut it back to.
  std::size_t enter(BlockId block, std::size_t logSize) {
    for (; !open_.empty() && !flow_.dominates(open_.back().first, block); open_.pop_back()) {
      logSize = open_.back().second;
    }
    open_.emplace_back(block, logSize);
    return logSize;
  }

 private:
  const Flow& flow_;
  std::vector<std::pair<BlockId, std::size_t>> open_;
};

}  // namespace djc::ir
