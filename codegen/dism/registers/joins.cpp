// After a branch, a value stays in a register if it is in one on the paths that matter. At a loop's header, the values
// that the loop uses soonest get registers, so that they are loaded before the loop and not in it.
#include "codegen/dism/registers/joins.h"

#include <bit>
#include <utility>

namespace djc::machine {
namespace {

constexpr std::uint32_t kSoon = 6;
constexpr std::uint32_t kUnusedInLoop = 1U << 24;

// The share of the paths that must already have a value in a register for the others to be made to load it.
float shareNeeded(std::uint32_t distance, bool isConstant) {
  if (distance >= kCallDistance) return 0.99F;
  if (distance < kSoon) return isConstant ? 0.55F : 0.25F;
  return isConstant ? 0.8F : 0.6F;
}

}  // namespace

Joins::Joins(const Context& context)
    : exits(context.function.blocks.size()),
      entries(context.function.blocks.size()),
      context_(context),
      function_(context.function),
      lessons_(context.flow.loops.size()) {}

float Joins::frequencyInto(BlockId from, BlockId to) const {
  return context_.frequencies.ofEdge(from, function_[from].successors[0] == to ? 0 : 1);
}

const RegisterState& Joins::chooseEntry(BlockId block) {
  const auto& predecessors = function_[block].predecessors;
  if (predecessors.size() == 1) return entries[block] = exits[predecessors[0]];
  const bool isHeader = context_.flow.isHeader(block);
  candidates_.clear();
  weights_.clear();
  for (const BlockId predecessor : predecessors) weights_.push_back(frequencyInto(predecessor, block));
  for (const LiveValue& live : context_.liveness.liveIn(block)) {
    isHeader ? considerAtHeader(block, live) : considerAtMerge(block, live);
  }
  RegisterState& state = entries[block] = {};
  assignCandidates(state);
  for (const Candidate& candidate : candidates_) {
    Register& preference = preferred[context_.webs.of[candidate.value]];
    if (isHeader || preference == kNoRegister) preference = state.find(candidate.value);
  }
  return state;
}

void Joins::considerAtMerge(BlockId block, const LiveValue& live) {
  const WebId web = context_.webs.of[live.value];
  const bool isConstant = function_.isConstant(live.value);
  std::array<float, dism::kRegisterCount + 1> weightIn{};
  float total = 0;
  float missing = 0;
  bool unsaved = false;
  for (std::uint32_t index = 0; index < weights_.size(); ++index) {
    const ValueId source = sourceOf(function_, live.value, block, index);
    const RegisterState& exit = exits[function_[block].predecessors[index]];
    const Register reg = exit.find(source);
    const bool isOtherWeb = context_.webs.of[source] != web;
    total += weights_[index];
    weightIn[reg] += weights_[index];
    // A value from another web has to pass through a register anyway.
    if (reg == kNoRegister && !isOtherWeb) missing += weights_[index];
    unsaved = unsaved || isOtherWeb || exit.isUnsaved(reg);
  }
  const bool isUsedInLoop = live.depth >= context_.flow.loops[context_.flow.loopOf(block)].depth;
  if (total - missing < total * shareNeeded(isUsedInLoop ? live.distance : kCallDistance, isConstant)) return;
  // Among equals, the register that the web has elsewhere.
  weightIn[preferred[web]] = weightIn[preferred[web]] * 2 + total / 100;
  const auto wanted = static_cast<Register>(std::max_element(weightIn.begin(), weightIn.end() - 1) - weightIn.begin());
  const std::uint32_t rank = (live.distance + 1) * (unsaved ? 1 : 2) * (missing > 0 ? 2 : 1);
  candidates_.push_back({live.value, rank, wanted, unsaved});
}

void Joins::considerAtHeader(BlockId header, const LiveValue& live) {
  const ir::LoopId id = context_.flow.loopOf(header);
  const ir::Loop& loop = context_.flow.loops[id];
  if (lessons_[id].survivors && !lessons_[id].survivors->contains(live.value)) return;
  const ValueId source = sourceOf(function_, live.value, header, function_[header].predecessors.find(loop.preheader));
  const Register reg = exits[loop.preheader].find(source);
  const bool isPhi = function_[live.value].block == header;
  const bool isUsed = live.depth >= loop.depth;
  if (!isUsed && !isPhi && reg == kNoRegister) return;
  const bool unsaved = isPhi || (exits[loop.preheader].isUnsaved(reg) && !lessons_[id].saveFirst.contains(live.value));
  // Leaving a phi in memory costs a store as well as a load.
  const std::uint32_t rank = (live.distance + 1) * (isPhi ? 1 : 2) + (isUsed || isPhi ? 0 : kUnusedInLoop);
  candidates_.push_back(
      {live.value, rank, reg != kNoRegister ? reg : preferred[context_.webs.of[live.value]], unsaved});
}

void Joins::assignCandidates(RegisterState& state) {
  RegisterSet free = context_.allocatable();
  std::ranges::sort(candidates_, {},
                    [](const Candidate& candidate) { return std::pair(candidate.rank, candidate.value); });
  candidates_.resize(std::min<std::size_t>(candidates_.size(), std::popcount(free)));
  const auto assign = [&](const Candidate& candidate, Register reg) {
    state.set(reg, candidate.value, candidate.unsaved);
    free &= ~setOf(reg);
  };
  for (const Candidate& candidate : candidates_) {
    if ((free & setOf(candidate.wanted)) != 0) assign(candidate, candidate.wanted);
  }
  for (const Candidate& candidate : candidates_) {
    if (!state.holds(candidate.value)) assign(candidate, lowest(free));
  }
}

void Joins::noteStore(ValueId value, BlockId block, float frequency) {
  const ir::Flow& flow = context_.flow;
  ir::LoopId best = ir::kNoLoop;
  for (ir::LoopId id = flow.loopOf(block); !flow.contains(flow.loops[id], function_[value].block);
       id = flow.loops[id].parent) {
    const float before = context_.frequencies[flow.loops[id].preheader];
    if (before > frequency) continue;
    best = id;
    frequency = before;
  }
  if (best != ir::kNoLoop && !lessons_[best].saveFirst.contains(value)) {
    lessons_[best].saveFirst.add(value);
    learnt_ = true;
  }
}

void Joins::reviewLoop(ir::LoopId id) {
  const ir::Loop& loop = context_.flow.loops[id];
  const auto& predecessors = function_[loop.header].predecessors;
  ir::SmallVector<ValueId, 7> survivors;
  bool lostAny = false;
  for (const LiveValue& live : context_.liveness.liveIn(loop.header)) {
    if (!entries[loop.header].holds(live.value)) continue;
    float total = 0;
    float missing = 0;
    for (std::uint32_t index = 0; index < predecessors.size(); ++index) {
      if (predecessors[index] == loop.preheader) continue;
      const ValueId source = sourceOf(function_, live.value, loop.header, index);
      const float weight = frequencyInto(predecessors[index], loop.header);
      total += weight;
      if (!exits[predecessors[index]].holds(source) && context_.webs.of[source] == context_.webs.of[live.value]) {
        missing += weight;
      }
    }
    const bool isLost = missing > total * (live.depth >= loop.depth ? 0.6F : 0.1F);
    if (!isLost) survivors.add(live.value);
    lostAny |= isLost;
  }
  if (lostAny) lessons_[id].survivors = std::move(survivors);
  learnt_ |= lostAny;
}

bool Joins::review() {
  for (const ir::LoopId id : context_.flow.loops.ids()) {
    if (id != ir::kNoLoop) reviewLoop(id);
  }
  return std::exchange(learnt_, false);
}

}  // namespace djc::machine
