// Block layout and tail duplication: orders the blocks so that few jumps are executed.
//
// A branch costs one step whether or not it is taken, so only unconditional jumps can be saved. DISM has no "not less"
// and no "not equal", so a branch can fall through only to its second successor.
//
// Blocks are first chained along their busiest edges, as in Pettis and Hansen, "Profile Guided Code Positioning". A
// jump that remains is then replaced by a copy of the code that it leads to, as in Mueller and Whalley, "Avoiding
// Unconditional Jumps by Code Replication". That also rotates loops, so that their test comes at the bottom:
//
//     b1:  if-less r1, r2 -> b2 b3            b1:  if-less r1, r2 -> b2 b3
//     b2:  r1 = add r1, r0            =>      b2:  r1 = add r1, r0
//          jump b1                                 if-less r1, r2 -> b2 b3
#include "codegen/dism/emission/layout.h"

#include <utility>

#include "codegen/dism/live_registers.h"
#include "codegen/ir/disjoint_sets.h"

namespace djc::machine {
namespace {

using ir::kEntry;
using ir::kNoBlock;

// Enough for a few rounds of a small loop. Each further round saves less, as fewer runs get that far.
constexpr std::size_t kLongestCopy = 16;
// The steps that a copy must be expected to save for each instruction that it adds. It keeps cold code from growing.
constexpr float kStepsPerInstruction = 0.25F;
// However busy a jump is, the last few per cent of it are not worth a long copy. So each instruction must also save
// one in this many of its runs.
constexpr float kJumpsPerSaving = 100;

bool isReversible(const Block& block) { return block.code.back().isBranch() && block.code.back().reversible; }

// Makes a branch fall through to `next` if it can, and else leaves its jump on the rarer path.
void orient(Block& block, BlockId next) {
  if (!isReversible(block) || block.successors[1] == next) return;
  const bool firstIsRarer = block.chance < 1 - block.chance;
  if (block.successors[0] != next && !firstIsRarer) return;
  std::swap(block.code.back().a, block.code.back().b);
  std::swap(block.successors[0], block.successors[1]);
  block.chance = 1 - block.chance;
}

// The successor that costs a jump unless it comes next.
BlockId fallThroughOf(const Block& block) {
  return block.code.back().isBranch() || block.code.back().is(Operation::Jump) ? block.successors.back() : kNoBlock;
}

float fallThroughChance(const Block& block) { return block.code.back().isBranch() ? 1 - block.chance : 1; }

class Layout {
 public:
  Layout(Function& function, float calls)
      : function_(function), blocks_(function.blocks), calls_(calls), next_(blocks_.size(), kNoBlock) {}

  void run() {
    skipEmptyBlocks();
    dropUnreachable(function_);
    chain();
    copyJumpTargets();
    function_.order.clear();
    for (BlockId block = kEntry; block != kNoBlock; block = next_[block]) function_.order.push_back(block);
    dropUnreachable(function_);
  }

 private:
  // Backward, so that a run of empty blocks is skipped at once. An empty loop is left to spin.
  void skipEmptyBlocks() {
    for (auto block = function_.order.rbegin(); block != function_.order.rend(); ++block) {
      for (BlockId& successor : blocks_[*block].successors) {
        const Block& target = blocks_[successor];
        if (target.code.size() == 1 && target.code[0].is(Operation::Jump)) successor = target.successors[0];
      }
    }
  }

  struct Edge {
    float weight;
    BlockId from;
    BlockId to;
  };

  // Each with the jumps that are saved if it falls through.
  std::vector<Edge> candidateEdges() {
    std::vector<Edge> edges;
    for (const BlockId id : function_.order) {
      Block& block = blocks_[id];
      orient(block, kNoBlock);
      const float weight = block.frequency * fallThroughChance(block);
      if (fallThroughOf(block) != kNoBlock) edges.push_back({weight, id, fallThroughOf(block)});
      if (isReversible(block)) edges.push_back({weight, id, block.successors[0]});
      // The last entry of a table needs no jump.
      if (block.code.back().is(Operation::Switch)) {
        edges.push_back({block.frequency * block.chance, id, block.successors.back()});
      }
    }
    std::ranges::stable_sort(edges, std::greater(), &Edge::weight);
    return edges;
  }

  // Links the blocks into chains, by the busiest edges that close no circle, and then the chains into one list.
  void chain() {
    ir::DisjointSets<BlockId> chains(blocks_.size());
    IdVector<BlockId, char> follows(blocks_.size());
    for (const auto& [weight, from, to] : candidateEdges()) {
      if (next_[from] != kNoBlock || follows[to] != 0 || chains.find(from) == chains.find(to)) continue;
      next_[from] = to;
      follows[to] = 1;
      chains.unite(from, to);
      orient(blocks_[from], to);
    }
    BlockId last = kNoBlock;
    for (const BlockId head : function_.order) {
      if (follows[head] != 0) continue;
      if (last != kNoBlock) next_[last] = head;
      last = head;
      while (next_[last] != kNoBlock) last = next_[last];
    }
  }

  float jumpsFrom(BlockId id) const {
    const Block& block = blocks_[id];
    const bool jumps = fallThroughOf(block) != kNoBlock && fallThroughOf(block) != next_[id];
    return jumps ? calls_ * block.frequency * fallThroughChance(block) : 0;
  }

  // The busiest jumps first, until the function has grown by about half. Even a small function may have two copies.
  void copyJumpTargets() {
    std::vector<BlockId> jumpers;
    std::size_t budget = 2 * kLongestCopy;
    for (const BlockId block : function_.order) {
      budget += (blocks_[block].code.size() + 1) / 2;
      if (jumpsFrom(block) > 0) jumpers.push_back(block);
    }
    std::ranges::stable_sort(jumpers, std::greater(), [&](BlockId block) { return jumpsFrom(block); });
    for (const BlockId jumper : jumpers) {
      budget -= copyAfter(jumper, blocksWorthCopying(jumper, std::min(budget, kLongestCopy)));
    }
  }

  // Returns the size of the copies. They are all made before any is linked in, as the jumper may be among them.
  std::size_t copyAfter(BlockId jumper, std::size_t count) {
    const BlockId first = blocks_.nextId();
    for (BlockId original = jumper; count > 0; --count) {
      original = fallThroughOf(blocks_[original]);
      blocks_.add(Block(blocks_[original]));
    }
    std::size_t size = 0;
    BlockId last = jumper;
    for (const BlockId copy : IdRange<BlockId>{indexOf(first), indexOf(blocks_.nextId())}) {
      size += sizeOf(blocks_[copy]);
      blocks_[last].successors[blocks_[last].successors.size() - 1] = copy;
      next_.add(next_[last]);
      next_[last] = copy;
      last = copy;
    }
    orient(blocks_[last], next_[last]);
    return size;
  }

  // A jump is expected to vanish, and the table of a switch to have about two entries for each successor.
  static std::size_t sizeOf(const Block& block) {
    const Instruction& last = block.code.back();
    if (last.is(Operation::Switch)) return block.code.size() + 2 * std::size_t{block.successors.size()};
    return block.code.size() - (last.is(Operation::Jump) ? 1 : 0);
  }

  // Follows the fall-through edges from the jump, and finds how far a copy gains the most. The copy ends in a jump of
  // its own, but each branch in it lets some of the runs leave before that. If it goes round a loop, several rounds
  // also share the one jump. The gain is the jumps saved, less a price for each instruction added.
  std::size_t blocksWorthCopying(BlockId jumper, std::size_t budget) const {
    const float jumps = jumpsFrom(jumper);
    const float price = std::max(kStepsPerInstruction, jumps / kJumpsPerSaving);
    float stillJumping = 1;  // The share of the runs that reach the end of the copy, and jump from there.
    float rounds = 1;        // Of a loop, for each jump that is left.
    float bestGain = 0;
    std::size_t best = 0;
    std::size_t size = 0;
    BlockId id = fallThroughOf(blocks_[jumper]);
    for (std::size_t count = 1; id != kNoBlock && stillJumping > 0 && count <= kLongestCopy; ++count) {
      const Block& block = blocks_[id];
      size += sizeOf(block);
      if (size > budget) break;
      const bool needsNoJump = fallThroughOf(block) == kNoBlock || fallThroughOf(block) == next_[jumper];
      // If the copy ends in a branch that can be reversed, its jump goes on the rarer side.
      const float ifReversed = stillJumping * std::min(block.chance, 1 - block.chance);
      stillJumping *= needsNoJump ? 0 : fallThroughChance(block);
      if (id == jumper) rounds += stillJumping;
      const float shareLeft = (isReversible(block) ? std::min(ifReversed, stillJumping) : stillJumping) / rounds;
      const float gain = jumps * (1 - shareLeft) - price * (static_cast<float>(size) - 1);
      if (gain > bestGain && size > 0) {
        bestGain = gain;
        best = count;
      }
      id = fallThroughOf(block);
    }
    return best;
  }

  Function& function_;
  IdVector<BlockId, Block>& blocks_;
  float calls_;
  IdVector<BlockId, BlockId> next_;  // The order, as a linked list.
};

}  // namespace

void layOutBlocks(Function& function, float calls) { Layout(function, calls).run(); }

}  // namespace djc::machine
