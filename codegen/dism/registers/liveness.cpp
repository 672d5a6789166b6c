// Two backward sweeps give exact sets, as in Brandner and others, "Computing Liveness Sets for SSA-Form Programs":
// the first finds what is live at each loop's header, and the second carries that round the loop.
#include "codegen/dism/registers/liveness.h"

#include <utility>

namespace djc::machine {

using ir::Opcode;

class LivenessAnalysis {
 public:
  LivenessAnalysis(const ir::Function& function, const ir::Flow& flow, const ir::Frequencies& frequencies)
      : function_(function), flow_(flow), frequencies_(frequencies), next_(function.values.size()) {
    result_.liveIn_.resize(function.blocks.size());
    result_.uses_.resize(function.values.size());
    result_.nextUses_.reserve(function.values.size() * 2);
  }

  std::optional<Liveness> run() && {
    // Without loops, one sweep is exact.
    if (flow_.loops.size() > 1) {
      for (const ir::Loop& loop : flow_.loops) seedPhis(loop);
      if (!sweep()) return std::nullopt;
      for (const ir::Loop& loop : flow_.loops) {
        if (loop.depth > 1 && !inheritFromOuterLoop(loop)) return std::nullopt;
      }
    }
    if (!sweep()) return std::nullopt;
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kMostLive = 400;
  static constexpr std::size_t kLivePerBlock = 128;  // On average, over both sweeps.
  static constexpr std::size_t kMostConstants = 7;
  static constexpr Time kFar = 1 << 20;
  static constexpr float kBranchDistance = 6;  // Added along each edge of an even branch.

  struct NextUse {
    Time time = kNever;
    std::uint32_t depth = 0;
    bool listed = false;
  };

  void note(ValueId value, Time time, std::uint32_t depth) {
    NextUse& next = next_[value];
    if (!next.listed) listed_.push_back(value);
    next = {std::min(next.time, time), std::max(next.depth, depth), true};
  }

  // The first sweep meets the end of a loop before its header, and must count the operands of the header's phis as
  // live.
  void seedPhis(const ir::Loop& loop) {
    for (const ValueId phi : function_.phis(loop.header)) note(phi, kFar, 0);
    record(loop.header, 0);
  }

  bool inheritFromOuterLoop(const ir::Loop& loop) {
    for (const LiveValue& live : result_.liveIn(loop.header)) note(live.value, live.distance, live.depth);
    const BlockId outer = flow_.loops[loop.parent].header;
    for (const LiveValue& live : result_.liveIn(outer)) {
      if (function_[live.value].block != outer && !function_.isConstant(live.value)) note(live.value, kFar, 0);
    }
    return record(loop.header, 0);
  }

  bool sweep() {
    result_.nextUses_.clear();
    for (auto block = flow_.order.rbegin(); block != flow_.order.rend(); ++block) {
      if (!scan(*block)) return false;
    }
    return true;
  }

  void noteLiveOut(BlockId block, std::uint32_t depth) {
    const auto& successors = function_[block].successors;
    for (std::uint32_t index = 0; index < successors.size(); ++index) {
      const BlockId successor = successors[index];
      if (result_.liveIn(successor).empty()) continue;
      const float chance = frequencies_.chance(block, index);
      const auto detour = static_cast<Time>(kBranchDistance * (1 - chance) / chance);
      const std::uint32_t edge = function_[successor].predecessors.find(block);
      for (const LiveValue& live : result_.liveIn(successor)) {
        const ValueId source = sourceOf(function_, live.value, successor, edge);
        // Making a constant again costs no more than copying it to a phi's register.
        if (source == live.value || !function_.isConstant(source)) {
          note(source, live.distance + detour, std::min(live.depth, depth));
        }
      }
    }
  }

  bool scan(BlockId block) {
    const std::uint32_t depth = flow_.loops[flow_.loopOf(block)].depth;
    noteLiveOut(block, depth);
    Time now = 0;
    Time firstCall = kNever;
    const ir::Code& code = function_[block].code;
    for (std::uint32_t index = code.size(); index-- > 0;) {
      const ValueId id = code[index];
      const ir::Instruction& instruction = function_[id];
      if (instruction.is(Opcode::Phi)) {
        if (flow_.isHeader(block)) note(id, kFar, 0);
        continue;
      }
      now -= instruction.isCall() ? kCallDistance : 1;
      if (instruction.isCall()) firstCall = now;
      result_.uses_[id] = {now, std::exchange(next_[id].time, kNever),
                           static_cast<std::uint32_t>(result_.nextUses_.size())};
      for (const ValueId operand : instruction.operands) result_.nextUses_.push_back(next_[operand].time);
      for (const ValueId operand : instruction.operands) {
        if (!instruction.isCall() || !function_.isConstant(operand)) note(operand, now, depth);
      }
    }
    return record(block, now, firstCall);
  }

  bool isWorthKeeping(ValueId constant, Time distance) const {
    return !function_.unoptimised && distance < kCallDistance && !function_.isConstant(constant, 1);
  }

  // Makes what has been noted the block's live-in set, and forgets it.
  bool record(BlockId block, Time start, Time firstCall = kNever) {
    std::vector<LiveValue>& live = result_.live_;
    const std::size_t first = live.size();
    constants_.clear();
    for (const ValueId value : listed_) {
      const NextUse next = std::exchange(next_[value], {});
      if (next.time == kNever) continue;
      const LiveValue entry{value, static_cast<std::uint32_t>(std::min(next.time - start, kFar)),
                            next.time > firstCall ? 0 : next.depth};
      if (!function_.isConstant(value)) {
        live.push_back(entry);
      } else if (isWorthKeeping(value, entry.distance)) {
        constants_.push_back(entry);
      }
    }
    listed_.clear();
    if (constants_.size() > kMostConstants) {
      std::ranges::sort(constants_, {}, [](const LiveValue& entry) { return std::pair(entry.distance, entry.value); });
      constants_.resize(kMostConstants);
    }
    live.insert(live.end(), constants_.begin(), constants_.end());
    result_.liveIn_[block] = {first, static_cast<std::uint32_t>(live.size() - first), start};
    return function_.unoptimised || (live.size() - first <= kMostLive &&
                                     live.size() <= kMostLive * kMostLive + kLivePerBlock * flow_.order.size());
  }

  const ir::Function& function_;
  const ir::Flow& flow_;
  const ir::Frequencies& frequencies_;
  Liveness result_;
  IdVector<ValueId, NextUse> next_;
  std::vector<ValueId> listed_;  // Those whose next_ is set.
  std::vector<LiveValue> constants_;
};

std::optional<Liveness> Liveness::of(const ir::Function& function, const ir::Flow& flow,
                                     const ir::Frequencies& frequencies) {
  return LivenessAnalysis(function, flow, frequencies).run();
}

}  // namespace djc::machine
