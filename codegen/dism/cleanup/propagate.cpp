// Constant and copy propagation, and jump threading, on machine code.
//
// The optimiser has done all this once. But the allocator has since added copies, constants and reloads, and tail
// duplication has given some paths code of their own, in which more is known than was where the paths joined:
//
//     r7 = 1
//     r7 = add r2, r7                         r7 = add r2, r0
//     r3 = copy r1                =>          r3 = copy r1            (dead, unless something else reads r3)
//     print r3                                print r1
//
// It is a forward data-flow analysis with a work list. What is known at the start of a block (contents.h) is what holds
// on every edge into it. That can only shrink, and is small to begin with, so the time is linear.
//
// An edge on which the outcome of the next branch is known is then turned to where that branch would go. The optimiser
// cannot do that at a loop's header, since its loops must have one way in. Machine code has no such rule.
#include "codegen/dism/cleanup/propagate.h"

#include <utility>

#include "codegen/dism/cleanup/contents.h"
#include "codegen/dism/live_registers.h"

namespace djc::machine {
namespace {

// An edge is turned past at most this many branches, which also stops it going round an endless loop.
constexpr int kMostBranchesSkipped = 4;

Contents alongEdge(Contents contents, const Block& block, std::uint32_t index) {
  if (block.code.back().isBranch()) contents.assume(block.code.back(), index == 0);
  return contents;
}

// Turns arithmetic with a 0 or a 1 into a copy.
void simplifyArithmetic(Instruction& instruction, const Contents& contents) {
  const bool isAdd = instruction.is(Operation::Add);
  if (!isAdd && !instruction.is(Operation::Subtract) && !instruction.is(Operation::Multiply)) return;
  const Word identity = instruction.is(Operation::Multiply) ? 1 : 0;
  if (contents.constantIn(instruction.c) == identity) {
    instruction = copyOf(instruction.a, instruction.b, instruction.source);
  } else if (contents.constantIn(instruction.b) == identity && !instruction.is(Operation::Subtract)) {
    instruction = copyOf(instruction.a, instruction.c, instruction.source);
  }
}

void simplify(Instruction& instruction, const Contents& contents) {
  if (instruction.isCall()) return;  // Its class number may not be in just any register.
  instruction.renameReads([&](Register reg) { return contents.originalOf(reg); });
  simplifyArithmetic(instruction, contents);
  if (!instruction.is(Operation::Load)) return;
  if (const Register holder = contents.holderOf(instruction); holder != kNoRegister) {
    instruction = copyOf(instruction.a, contents.originalOf(holder), instruction.source);
  }
}

bool changesNothing(const Instruction& instruction, const Contents& contents) {
  if (instruction.isCopy()) return contents.originalOf(instruction.a) == contents.originalOf(instruction.b);
  switch (instruction.operation) {
    case Operation::Move: return contents.constantIn(instruction.a) == instruction.immediate;
    case Operation::Store: return contents.holderOf(instruction) == instruction.a;
    case Operation::Check: return contents.outcomeOf(instruction) == false;
    default: return false;
  }
}

class Propagator {
 public:
  Propagator(Function& function, bool hasStackPointer) : function_(function), entries_(function.blocks.size()) {
    entries_[ir::kEntry].emplace(hasStackPointer);
  }

  void run() {
    analyse();
    for (std::size_t index = 0; index < function_.order.size(); ++index) {
      const BlockId block = function_.order[index];
      const BlockId next = index + 1 < function_.order.size() ? function_.order[index + 1] : ir::kNoBlock;
      if (entries_[block]) rewrite(function_.blocks[block], *entries_[block], next);
    }
  }

 private:
  void analyse() {
    std::vector<BlockId> pending{ir::kEntry};
    IdVector<BlockId, std::uint8_t> isPending(function_.blocks.size());
    for (std::size_t next = 0; next < pending.size(); ++next) {
      const Block& block = function_.blocks[pending[next]];
      isPending[pending[next]] = 0;
      Contents contents = *entries_[pending[next]];
      for (const Instruction& instruction : block.code) contents.execute(instruction);
      for (std::uint32_t index = 0; index < block.successors.size(); ++index) {
        const BlockId successor = block.successors[index];
        const bool changed = arrive(successor, alongEdge(contents, block, index));
        if (changed && std::exchange(isPending[successor], 1) == 0) pending.push_back(successor);
      }
    }
  }

  // Returns whether the block's entry has changed.
  bool arrive(BlockId block, const Contents& contents) {
    if (entries_[block]) return entries_[block]->intersect(contents);
    entries_[block] = contents;
    return true;
  }

  void rewrite(Block& block, Contents contents, BlockId next) {
    std::size_t kept = 0;
    for (Instruction instruction : block.code) {
      simplify(instruction, contents);
      if (changesNothing(instruction, contents)) continue;
      contents.execute(instruction);
      block.code[kept++] = instruction;
    }
    block.code.resize(kept);
    foldBranch(block, contents);
    for (std::uint32_t index = 0; index < block.successors.size(); ++index) {
      // Turning an edge that falls through would cost the jump that it saves.
      const bool fallsThrough = index + 1 == block.successors.size() && block.successors[index] == next;
      if (!fallsThrough) block.successors[index] = threaded(block.successors[index], alongEdge(contents, block, index));
    }
  }

  static void foldBranch(Block& block, const Contents& contents) {
    Instruction& last = block.code.back();
    const std::optional<bool> outcome = last.isBranch() ? contents.outcomeOf(last) : std::nullopt;
    if (!outcome) return;
    last = {.operation = Operation::Jump, .source = last.source};
    block.successors = {block.successors[*outcome ? 0 : 1]};
    block.chance = 1;
  }

  // Where control that goes to `target` with these contents first has work to do.
  BlockId threaded(BlockId target, const Contents& contents) const {
    for (int skipped = 0; skipped < kMostBranchesSkipped; ++skipped) {
      const Block& block = function_.blocks[target];
      const Instruction& first = block.code.front();
      std::optional<bool> outcome;
      if (first.isBranch()) outcome = contents.outcomeOf(first);
      if (first.is(Operation::Jump)) outcome = true;
      if (!outcome) break;
      target = block.successors[*outcome ? 0 : 1];
    }
    return target;
  }

  Function& function_;
  IdVector<BlockId, std::optional<Contents>> entries_;  // Nothing for a block that no edge has reached yet.
};

}  // namespace

void propagate(Function& function, bool hasStackPointer) {
  Propagator(function, hasStackPointer).run();
  dropUnreachable(function);
}

}  // namespace djc::machine
