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
// A call probably overwrites the register, so a use beyond one is as good as far away.
constexpr Time kCallDistance = 1000;

struct LiveValue {
  ValueId value;
  std::uint32_t distance;  // From the start of the block.
  // The depth of the loops that some path stays within until it uses the value, without a call.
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
  };

  std::vector<LiveValue> live_;
  IdVector<BlockId, Entry> liveIn_;
  IdVector<ValueId, Uses> uses_;
  std::vector<Time> nextUses_;
};

// What `value` of block `to` is at the end of the predecessor at `index`: a phi's operand, or else the value itself.
inline ValueId sourceOf(const ir::Function& function, ValueId value, BlockId to, std::uint32_t index) {
  const ir::Instruction& instruction = function[value];
  return instruction.is(ir::Opcode::Phi) && instruction.block == to ? instruction.operands[index] : value;
}

}  // namespace djc::machine
