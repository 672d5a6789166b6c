// Dominators as in Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm", where a graph without irreducible
// loops needs one sweep. Loops are found from the innermost outward, as in Tarjan's test for reducibility.
#include "codegen/ir/flow.h"

#include <utility>

namespace djc::ir {

std::vector<BlockId> reversePostorder(const Function& function) {
  constexpr std::uint32_t kUnseen = ~0U;
  std::vector<BlockId> order;
  order.reserve(function.blocks.size());
  IdVector<BlockId, std::uint32_t> successorsLeft(function.blocks.size(), kUnseen);
  SmallVector<BlockId, 31> path{kEntry};
  successorsLeft[kEntry] = function[kEntry].successors.size();
  while (!path.empty()) {
    const BlockId block = path.back();
    if (successorsLeft[block] == 0) {
      order.push_back(path.takeLast());
      continue;
    }
    const BlockId next = function[block].successors[--successorsLeft[block]];
    if (successorsLeft[next] != kUnseen) continue;
    successorsLeft[next] = function[next].successors.size();
    path.add(next);
  }
  std::ranges::reverse(order);
  return order;
}

Flow::Flow(const Function& function) : order(reversePostorder(function)), loops(1), nodes_(function.blocks.size()) {
  for (std::uint32_t position = 0; position < order.size(); ++position) nodes_[order[position]].position = position;
  findLoops(function);
  gatherLoops();
  findDominators(function);
}

// It is narrowed down by each forward predecessor in turn. Going through them in order could climb a long chain of `&&`
// once for each link, so the climbs start from the latest.
BlockId Flow::dominatorOfJoin(const Function& function, BlockId join) const {
  SmallVector<BlockId, 7> earlier;
  for (const BlockId predecessor : function[join].predecessors) {
    if (positionOf(predecessor) < positionOf(join)) earlier.add(predecessor);
  }
  if (earlier.size() > 2) std::ranges::sort(earlier, std::greater(), [&](BlockId id) { return positionOf(id); });
  BlockId common = earlier[0];
  for (BlockId other : earlier) {
    while (other != common) {
      BlockId& later = positionOf(other) > positionOf(common) ? other : common;
      later = dominatorOf(later);
    }
  }
  return common;
}

void Flow::findDominators(const Function& function) {
  for (const BlockId block : std::span(order).subspan(1)) {
    const auto& predecessors = function[block].predecessors;
    nodes_[block].dominator = predecessors.size() == 1 ? predecessors[0] : dominatorOfJoin(function, block);
  }
  // Number the tree in pre-order, without recursion. Going backward, treeIndex becomes the size of a block's subtree
  // together with those of its later siblings. Going forward, that much before the end of its parent's is its number.
  for (std::size_t position = order.size() - 1; position > 0; --position) {
    Node& node = nodes_[order[position]];
    nodes_[node.dominator].treeSize += node.treeSize;
    node.treeIndex = nodes_[node.dominator].treeSize - 1;
  }
  for (const BlockId block : std::span(order).subspan(1)) {
    const Node& parent = nodes_[dominatorOf(block)];
    nodes_[block].treeIndex = parent.treeIndex + parent.treeSize - nodes_[block].treeIndex;
  }
}

std::vector<BlockId> Flow::dominatorOrder() const {
  std::vector<BlockId> walk(order.size());
  for (const BlockId block : order) walk[nodes_[block].treeIndex] = block;
  return walk;
}

void Flow::findLoops(const Function& function) {
  for (const BlockId block : order) {
    const auto closesLoop = [&](BlockId from) { return isReachable(from) && isBackEdge(from, block); };
    if (std::ranges::any_of(function[block].predecessors, closesLoop)) {
      nodes_[block].loop = loops.add({.header = block});
    }
  }
  if (!hasLoops()) return;
  IdVector<BlockId, BlockId> outermost(function.blocks.size(), kNoBlock);
  for (const LoopId id : loops.idsBackward()) {
    if (id != kNoLoop) fillLoop(function, id, outermost);
  }
}

// Walks backward from the edges that close the loop. `outermost` leads from a block to the header of the largest loop
// found around it so far, so that an inner loop is crossed in one step.
void Flow::fillLoop(const Function& function, LoopId id, IdVector<BlockId, BlockId>& outermost) {
  const BlockId header = loops[id].header;
  SmallVector<BlockId, 31> pending;
  for (const BlockId from : function[header].predecessors) {
    if (!isReachable(from)) continue;
    if (isBackEdge(from, header)) {
      pending.add(from);
    } else {
      loops[id].preheader = from;
    }
  }
  while (!pending.empty()) {
    BlockId block = pending.takeLast();
    // Every block on the way is inside this loop too, so it can lead straight here next time.
    while (outermost[block] != kNoBlock) block = std::exchange(outermost[block], header);
    if (block == header || !isReachable(block)) continue;
    outermost[block] = header;
    if (isHeader(block)) {
      loops[loopOf(block)].parent = id;
      loops[id].isInnermost = false;
    } else {
      nodes_[block].loop = id;
    }
    pending.append(function[block].predecessors);
  }
}

// Moves the blocks of each loop up behind its header, and keeps their order otherwise.
void Flow::gatherLoops() {
  for (const BlockId block : order) ++loops[loopOf(block)].size;
  if (!hasLoops()) return;
  for (const LoopId id : loops.idsBackward()) {
    if (id != kNoLoop) loops[loops[id].parent].size += loops[id].size;
  }
  IdVector<LoopId, std::uint32_t> next(loops.size());  // The next free position in each loop.
  std::vector<BlockId> gathered(order.size());
  for (const BlockId block : order) {
    Loop& loop = loops[loopOf(block)];
    if (isHeader(block)) {
      loop.depth = loops[loop.parent].depth + 1;
      loop.first = next[loop.parent];
      next[loopOf(block)] = loop.first;
      next[loop.parent] += loop.size;
    }
    nodes_[block].position = next[loopOf(block)]++;
    gathered[positionOf(block)] = block;
  }
  order = std::move(gathered);
}

}  // namespace djc::ir
