// Liveness analysis with next-use distances.
//
// Each block is scanned backward, starting from what its successors need. Beside each value that is live goes the
// number of instructions until it is next used:
//
//     b1:                         live into b1: v0 in 0, v1 in 1
//       v2 = add v0, v0
//       v3 = multiply v2, v1
//       print v3
//
// The textbook analysis repeats until nothing changes. In SSA form two sweeps are enough, as in Brandner and others,
// "Computing Liveness Sets for SSA-Form Programs": the first finds what is live at each loop's header, and the second
// carries that round the loop.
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
    indexEdges();
  }

  std::optional<Liveness> run() && {
    // Without loops, one sweep is exact.
    if (flow_.hasLoops()) {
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
  // The sets together can be as large as values times blocks. An optimised function falls back if one set has more
  // than kMostLive values, or if a long function's sets average more than kLivePerBlock over both sweeps. With seven
  // registers, such a function would keep nearly everything in memory anyway.
  static constexpr std::size_t kMostLive = 400;
  static constexpr std::size_t kLivePerBlock = 128;
  // An unoptimised function has nothing to fall back on, so its sets are cut down to this size instead. Only operands
  // that wait for a deeply nested expression are ever cut.
  static constexpr std::size_t kMostListed = 32;
  // No more constants could be in registers at once.
  static constexpr std::size_t kMostConstants = 7;
  // The distance of a use that is known to come, but not when. Larger distances are cut to it, so that they fit a word.
  static constexpr Time kFar = 1 << 20;
  // Added along each edge of an even branch, and more along a less likely edge. A use that may never come should count
  // as further away than one that is a few instructions later but certain.
  static constexpr float kBranchDistance = 6;

  struct NextUse {
    Time time = kNever;
    std::uint32_t depth = 0;
    bool listed = false;
  };

  void indexEdges() {
    result_.phiIndices_.resize(function_.blocks.size());
    for (const BlockId block : flow_.order) {
      for (std::uint32_t count = function_[block].successors.size(); count > 0; --count) {
        result_.phiIndices_[block].add(0);
      }
    }
    for (const BlockId block : flow_.order) {
      const auto& predecessors = function_[block].predecessors;
      for (std::uint32_t index = 0; index < predecessors.size(); ++index) {
        const BlockId from = predecessors[index];
        result_.phiIndices_[from][function_[from].successors.find(block)] = index;
      }
    }
  }

  // Notes a use of the value, at the point that the backward scan has reached.
  void note(ValueId value, Time time, std::uint32_t depth) {
    NextUse& next = next_[value];
    if (!next.listed) listed_.push_back(value);
    next.listed = true;
    next.time = std::min(next.time, time);
    next.depth = std::max(next.depth, depth);
  }

  // The first sweep meets the end of a loop before its header, and must count the operands of the header's phis as
  // live.
  void seedPhis(const ir::Loop& loop) {
    for (const ValueId phi : function_.phis(loop.header)) note(phi, kFar, 0);
    record(loop.header, 0);
  }

  // What is carried round the outer loop is live all through the inner one.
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
      for (const LiveValue& live : result_.liveIn(successor)) {
        const ValueId source = result_.sourceOf(function_, live.value, block, successor);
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
      if (result_.livesInMemory(id)) note(id, 0, 0);  // It must reach a register, to be stored from there.
      if (function_[id].is(Opcode::Phi)) {
        if (flow_.isHeader(block)) note(id, kFar, 0);
        continue;
      }
      now -= function_[id].isCall() ? kCallDistance : 1;
      if (function_[id].isCall()) firstCall = now;
      scanInstruction(id, now, depth);
    }
    return record(block, now, firstCall);
  }

  void scanInstruction(ValueId id, Time now, std::uint32_t depth) {
    const ir::Instruction& instruction = function_[id];
    Liveness::Uses& uses = result_.uses_[id];
    uses.time = now;
    uses.firstUse = std::exchange(next_[id].time, kNever);  // Nothing is live before its definition.
    uses.operands = static_cast<std::uint32_t>(result_.nextUses_.size());
    for (const ValueId operand : instruction.operands) result_.nextUses_.push_back(next_[operand].time);
    for (const ValueId operand : instruction.operands) {
      // A constant argument is made in its own register, and gains nothing from being in another.
      if (!instruction.isCall() || !function_.isConstant(operand)) note(operand, now, depth);
    }
  }

  bool isWorthKeeping(ValueId constant, Time distance) const {
    return !function_.unoptimised && distance < kCallDistance && !function_.isConstant(constant, 1);
  }

  static void sortBySoonest(std::span<LiveValue> values) {
    std::ranges::sort(values, {}, [](const LiveValue& live) { return std::pair(live.distance, live.value); });
  }

  // Leaves the values that are needed last out of `values_`, other than the block's own phis.
  void moveFurthestToMemory(BlockId block) {
    sortBySoonest(values_);
    const auto stays = [&](const LiveValue& live) { return function_[live.value].block == block; };
    const auto dropped = std::stable_partition(values_.begin() + kMostListed, values_.end(), stays);
    for (const LiveValue& live : std::span(dropped, values_.end())) result_.uses_[live.value].livesInMemory = true;
    values_.erase(dropped, values_.end());
  }

  // Sorts what has been noted into `values_` and `constants_`, and forgets it.
  void collectNoted(Time start, Time firstCall) {
    values_.clear();
    constants_.clear();
    for (const ValueId value : listed_) {
      const NextUse next = std::exchange(next_[value], {});
      if (next.time == kNever) continue;
      const auto distance = static_cast<std::uint32_t>(std::min(next.time - start, kFar));
      const LiveValue live{.value = value, .distance = distance, .depth = next.time > firstCall ? 0 : next.depth};
      if (!function_.isConstant(value)) {
        values_.push_back(live);
      } else if (isWorthKeeping(value, distance)) {
        constants_.push_back(live);
      }
    }
    listed_.clear();
  }

  // Makes what has been noted the block's live-in set. Returns false if the sets have grown too large.
  bool record(BlockId block, Time start, Time firstCall = kNever) {
    collectNoted(start, firstCall);
    if (function_.unoptimised && values_.size() > kMostListed) moveFurthestToMemory(block);
    if (constants_.size() > kMostConstants) {
      sortBySoonest(constants_);
      constants_.resize(kMostConstants);
    }
    std::vector<LiveValue>& all = result_.live_;
    const auto count = static_cast<std::uint32_t>(values_.size() + constants_.size());
    result_.liveIn_[block] = {.first = all.size(), .count = count, .start = start};
    all.insert(all.end(), values_.begin(), values_.end());
    all.insert(all.end(), constants_.begin(), constants_.end());
    const std::size_t mostInAll = kMostLive * kMostLive + kLivePerBlock * flow_.order.size();
    return function_.unoptimised || (count <= kMostLive && all.size() <= mostInAll);
  }

  const ir::Function& function_;
  const ir::Flow& flow_;
  const ir::Frequencies& frequencies_;
  Liveness result_;
  IdVector<ValueId, NextUse> next_;
  std::vector<ValueId> listed_;  // Those whose next_ is set.
  std::vector<LiveValue> values_;
  std::vector<LiveValue> constants_;
};

std::optional<Liveness> Liveness::of(const ir::Function& function, const ir::Flow& flow,
                                     const ir::Frequencies& frequencies) {
  return LivenessAnalysis(function, flow, frequencies).run();
}

}  // namespace djc::machine
