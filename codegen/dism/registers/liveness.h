// Which values are live where, and how soon each is used next.
//
// The register allocator evicts the value whose next use is furthest away. As in Braun and Hack, "Register Spilling and
// Live-Range Splitting for SSA-Form Programs", distances cross blocks, and grow along edges that are seldom taken.
#pragma once

#include <limits>
#include <optional>

#include "codegen/dism/machine.h"
#include "codegen/ir/frequency.h"

namespace djc::machine {

// Counts instructions. Within a block it is negative, and reaches 0 at the block's end.
using Time = std::int64_t;

constexpr Time kNever = std::numeric_limits<Time>::max() / 8;
// A call probably overwrites the register, so a use beyond one counts as further away than any use before it.
constexpr Time kCallDistance = 1000;

struct LiveValue {
  ValueId value;
  std::uint32_t distance;  // From the start of the block.
  // The depth of the innermost loop around the block in which the value is used before any call, or 0. A value that is
  // only carried through a loop has a smaller depth than that loop.
  std::uint32_t depth;
};

class Liveness {
 public:
  // Nothing if an optimised function has so many values live at once that the analysis would not be linear.
  static std::optional<Liveness> of(const ir::Function& function, const ir::Flow& flow,
                                    const ir::Frequencies& frequencies);

  // The block's phis count as live on entry. So do the few constants that will be needed soonest.
  std::span<const LiveValue> liveIn(BlockId block) const {
    return std::span(live_).subspan(liveIn_[block].first, liveIn_[block].count);
  }

  // Whether the value must be stored as soon as it is made, since some blocks that it is live in do not list it.
  bool livesInMemory(ValueId value) const { return uses_[value].livesInMemory; }

  // What a value that is live into `to` is at the end of its predecessor `from`: a phi's operand, or else itself.
  ValueId sourceOf(const ir::Function& function, ValueId value, BlockId from, BlockId to) const {
    const ir::Instruction& instruction = function[value];
    if (!instruction.is(ir::Opcode::Phi) || instruction.block != to) return value;
    return instruction.operands[phiIndices_[from][function[from].successors.find(to)]];
  }

  Time startOf(BlockId block) const { return liveIn_[block].start; }
  Time timeOf(ValueId instruction) const { return uses_[instruction].time; }
  Time firstUseOf(ValueId value) const { return uses_[value].firstUse; }
  Time nextUseAfter(ValueId instruction, std::uint32_t operand) const {
    return nextUses_[uses_[instruction].operands + operand];
  }

 private:
  friend class LivenessAnalysis;

  struct Entry {
    std::size_t first = 0;  // In live_.
    std::uint32_t count = 0;
    Time start = 0;
  };
  struct Uses {
    Time time = 0;
    Time firstUse = kNever;
    std::uint32_t operands = 0;  // In nextUses_.
    bool livesInMemory = false;
  };

  std::vector<LiveValue> live_;
  IdVector<BlockId, Entry> liveIn_;
  IdVector<ValueId, Uses> uses_;
  std::vector<Time> nextUses_;
  // For each successor of a block, the block's place among its predecessors. A block may have too many to search.
  IdVector<BlockId, ir::SmallVector<std::uint32_t>> phiIndices_;
};

}  // namespace djc::machine
