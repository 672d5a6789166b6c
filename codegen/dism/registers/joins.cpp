// The part of register allocation that decides what is in the registers where paths join, after Braun and Hack,
// "Register Spilling and Live-Range Splitting for SSA-Form Programs".
//
// After a branch, a value stays in a register if it is in one on the paths that matter. At a loop's header, the values
// that the loop uses soonest get registers, so that they are loaded before the loop and not in it:
//
//          r2 = reload slot(v0)                    b1:  r2 = reload slot(v0)
//     b1:  r1 = add r1, r2              and not         r1 = add r1, r2
//          if-less r1, r3 -> b1 b2                      if-less r1, r3 -> b1 b2
//
// None of these choices can make the code wrong, since each edge is afterwards given the moves that deliver them. The
// weights below are rules of thumb, and were checked by counting the steps of the benchmarks with other values.
#include "codegen/dism/registers/joins.h"

#include <bit>
#include <utility>

namespace djc::machine {
namespace {

// A use this few instructions away comes before the next branch or so, and is all but certain.
constexpr std::uint32_t kSoon = 6;

// A value that loses its register at a join is copied to another only if it is used at once. Otherwise it could be
// copied again at each of the joins that follow, where going to memory costs a store and a load just once.
constexpr std::uint32_t kAtOnce = 3;

// Keeping a value in a register at a join makes the paths that lack it load it. These are the shares of the paths that
// must have it already for that to pay.
constexpr float kShareIfSoon = 0.25F;  // Otherwise every path would load it, just after the join.
constexpr float kShareIfLater = 0.6F;  // It may be evicted before its use, and the early loads wasted.
constexpr float kShareIfFar = 0.99F;   // It will be evicted, so only if that is free. The rest allows for rounding.
// A constant is made again in one step, and never stored, so it has less claim to a register than a variable.
constexpr float kConstantShareIfSoon = 0.55F;
constexpr float kConstantShareIfLater = 0.8F;

// A value loses its register at a loop's header if more than this share of the rounds end without it. One that the
// loop uses has to be loaded somewhere in each round anyway. For one that it does not use, each load is a waste.
constexpr float kMostLostIfUsed = 0.6F;
constexpr float kMostLostIfUnused = 0.1F;

// Larger than any distance, so that what a loop does not use gets only the registers that are left over.
constexpr std::uint32_t kRankIfUnusedInLoop = 1U << 24;

// A store moves out of at most this many loops. Looking further would take quadratic time on a deep nest.
constexpr int kMostLoopsLeft = 16;

float shareNeeded(std::uint32_t distance, bool isConstant) {
  if (distance >= kCallDistance) return kShareIfFar;
  if (distance < kSoon) return isConstant ? kConstantShareIfSoon : kShareIfSoon;
  return isConstant ? kConstantShareIfLater : kShareIfLater;
}

}  // namespace

Joins::Joins(const Context& context)
    : exits(context.function.blocks.size()),
      entries(context.function.blocks.size()),
      context_(context),
      function_(context.function),
      feedback_(context.flow.loops.size()) {}

float Joins::frequencyInto(BlockId from, BlockId to) const {
  return context_.frequencies.ofEdge(from, function_[from].successors[0] == to ? 0 : 1);
}

const RegisterState& Joins::chooseEntry(BlockId block) {
  const auto& predecessors = function_[block].predecessors;
  RegisterState& state = entries[block];
  if (predecessors.size() == 1) {
    state = exits[predecessors[0]];
    return state;
  }
  const bool isHeader = context_.flow.isHeader(block);
  candidates_.clear();
  for (const LiveValue& live : context_.liveness.liveIn(block)) {
    if (isHeader) {
      considerAtHeader(block, live);
    } else {
      considerAtMerge(block, live);
    }
  }
  state = {};
  assignCandidates(state);
  for (const Candidate& candidate : candidates_) {
    Register& preference = preferred[context_.webs.of[candidate.value]];
    if (isHeader || preference == kNoRegister) preference = state.find(candidate.value);
  }
  return state;
}

Joins::Arrivals Joins::arrivalsOf(ValueId value, BlockId block, bool onlyBackEdges) const {
  Arrivals arrivals;
  for (const BlockId from : function_[block].predecessors) {
    if (onlyBackEdges && !context_.flow.isBackEdge(from, block)) continue;
    const ValueId source = context_.liveness.sourceOf(function_, value, from, block);
    const Register reg = exits[from].find(source);
    const float weight = frequencyInto(from, block);
    arrivals.total += weight;
    arrivals.inRegister[reg] += weight;
    // A value from another web has to pass through a register anyway, and is not yet in this web's slot.
    const bool isOtherWeb = context_.webs.of[source] != context_.webs.of[value];
    if (reg == kNoRegister && !isOtherWeb) arrivals.needingLoad += weight;
    arrivals.dirty |= isOtherWeb || exits[from].isDirty(reg);
  }
  return arrivals;
}

void Joins::considerAtMerge(BlockId block, const LiveValue& live) {
  Arrivals arrivals = arrivalsOf(live.value, block);
  const bool isUsedInLoop = live.depth >= context_.flow.loops[context_.flow.loopOf(block)].depth;
  const bool isConstant = function_.isConstant(live.value);
  const float share = shareNeeded(isUsedInLoop ? live.distance : kCallDistance, isConstant);
  if (arrivals.total - arrivals.needingLoad < arrivals.total * share) return;

  // It should get the register that most paths bring it in. The one that its web has elsewhere saves a copy later, so
  // that counts double, and wins if no path brings it in any.
  constexpr float kTieBreak = 100;
  float& ofPreferred = arrivals.inRegister[preferred[context_.webs.of[live.value]]];
  ofPreferred = ofPreferred * 2 + arrivals.total / kTieBreak;
  const auto registers = std::span(arrivals.inRegister).first(dism::kRegisterCount);
  const auto wanted = static_cast<Register>(std::ranges::max_element(registers) - registers.begin());

  std::uint32_t rank = live.distance + 1;
  if (isConstant) rank *= 2;                // It can be made again wherever it turns out to be needed.
  if (!arrivals.dirty) rank *= 2;           // Leaving it out costs no store.
  if (arrivals.needingLoad > 0) rank *= 2;  // Leaving it out saves a load.
  const bool isPhi = function_[live.value].block == block;
  candidates_.push_back({.value = live.value,
                         .rank = rank,
                         .wanted = wanted,
                         .dirty = arrivals.dirty,
                         .acceptsOther = isPhi || live.distance < kAtOnce});
}

void Joins::considerAtHeader(BlockId header, const LiveValue& live) {
  const ir::LoopId id = context_.flow.loopOf(header);
  const ir::Loop& loop = context_.flow.loops[id];
  const Feedback& feedback = feedback_[id];
  if (feedback.survivors && !feedback.survivors->contains(live.value)) return;
  const RegisterState& before = exits[loop.preheader];
  const Register reg = before.find(context_.liveness.sourceOf(function_, live.value, loop.preheader, header));
  const bool isPhi = function_[live.value].block == header;
  const bool isUsed = isPhi || live.depth >= loop.depth;
  if (!isUsed && reg == kNoRegister) return;

  std::uint32_t rank = live.distance + 1;
  if (!isPhi) rank *= 2;  // Leaving it in memory costs only a load, where a phi would need a store as well.
  if (!isUsed) rank += kRankIfUnusedInLoop;
  candidates_.push_back({.value = live.value,
                         .rank = rank,
                         .wanted = reg != kNoRegister ? reg : preferred[context_.webs.of[live.value]],
                         .dirty = isPhi || (before.isDirty(reg) && !feedback.storeFirst.contains(live.value))});
}

// The best candidates get registers: first those that can have the one that they want, and then the rest.
void Joins::assignCandidates(RegisterState& state) {
  RegisterSet free = context_.allocatable();
  std::ranges::sort(candidates_, {},
                    [](const Candidate& candidate) { return std::pair(candidate.rank, candidate.value); });
  candidates_.resize(std::min<std::size_t>(candidates_.size(), std::popcount(free)));
  const auto assign = [&](const Candidate& candidate, Register reg) {
    state.set(reg, candidate.value, candidate.dirty);
    free &= ~setOf(reg);
  };
  for (const Candidate& candidate : candidates_) {
    if (contains(free, candidate.wanted)) assign(candidate, candidate.wanted);
  }
  for (const Candidate& candidate : candidates_) {
    if (!state.holds(candidate.value) && candidate.acceptsOther) assign(candidate, lowest(free));
  }
}

// Of the loops that contain the store but not the value's definition, finds the one that is entered least often.
void Joins::noteStore(ValueId value, BlockId block, float frequency) {
  const ir::Flow& flow = context_.flow;
  ir::LoopId best = ir::kNoLoop;
  ir::LoopId id = flow.loopOf(block);
  for (int left = 0; left < kMostLoopsLeft && !flow.contains(flow.loops[id], function_[value].block); ++left) {
    const float before = context_.frequencies[flow.loops[id].preheader];
    if (before <= frequency) {
      best = id;
      frequency = before;
    }
    id = flow.loops[id].parent;
  }
  if (best != ir::kNoLoop && !feedback_[best].storeFirst.contains(value)) {
    feedback_[best].storeFirst.add(value);
    learnt_ = true;
  }
}

void Joins::reviewLoop(ir::LoopId id) {
  const ir::Loop& loop = context_.flow.loops[id];
  ir::SmallVector<ValueId, 7> survivors;
  bool lostAny = false;
  for (const LiveValue& live : context_.liveness.liveIn(loop.header)) {
    if (!entries[loop.header].holds(live.value)) continue;
    const Arrivals arrivals = arrivalsOf(live.value, loop.header, /*onlyBackEdges=*/true);
    const float mostLost = live.depth >= loop.depth ? kMostLostIfUsed : kMostLostIfUnused;
    const bool isLost = arrivals.needingLoad > arrivals.total * mostLost;
    if (!isLost) survivors.add(live.value);
    lostAny |= isLost;
  }
  if (lostAny) feedback_[id].survivors = std::move(survivors);
  learnt_ |= lostAny;
}

bool Joins::review() {
  for (const ir::LoopId id : context_.flow.loops.ids()) {
    if (id != ir::kNoLoop) reviewLoop(id);
  }
  return std::exchange(learnt_, false);
}

}  // namespace djc::machine
