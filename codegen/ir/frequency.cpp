// Gives each branch a chance, then spreads frequency forward so that as much leaves a loop as entered it.
#include "codegen/ir/frequency.h"

namespace djc::ir {
namespace {

// Any guess well above 1 puts inner loops first. Compilers commonly use 8 or 10.
constexpr float kIterations = 8;
constexpr float kExitChance = 1 / kIterations;
// Two numbers are seldom equal, and a number is seldom 0: Ball and Larus's opcode and pointer heuristics.
constexpr float kEqualChance = 0.3F;
// Small enough that even a few nested loops behind such a branch count for less than the code around it.
constexpr float kFailureChance = 0.001F;
// Deep nests of loops or of tests must not take a float to infinity or to zero.
constexpr float kMostFrequent = 1e18F;
constexpr float kLeastFrequent = 1e-12F;

bool fails(const Function& function, BlockId block) {
  const Instruction& last = function.terminator(block);
  return last.is(Opcode::Halt) && last.immediate != indexOf(HaltCode::Done);
}

float chanceOfFirst(const Function& function, const Flow& flow, BlockId block) {
  const auto& successors = function[block].successors;
  const Instruction& last = function.terminator(block);
  if (!last.isBranch()) return 1 / static_cast<float>(std::max(successors.size(), 1U));
  switch (last.likelihood) {
    case Likelihood::Rare: return kFailureChance;
    case Likelihood::Unlikely: return kExitChance;
    case Likelihood::Likely: return 1 - kExitChance;
    case Likelihood::Unknown: break;
  }
  const BlockId yes = successors[0];
  const BlockId no = successors[1];
  if (fails(function, yes) != fails(function, no)) return fails(function, yes) ? kFailureChance : 1 - kFailureChance;
  const bool yesLeaves = flow.leavesLoop(block, yes);
  if (yesLeaves != flow.leavesLoop(block, no)) return yesLeaves ? kExitChance : 1 - kExitChance;
  if (last.is(Opcode::BranchEqual) || function.isConstant(last.operands[1], 1)) return kEqualChance;
  return function.isConstant(last.operands[0], 0) ? 1 - kEqualChance : 0.5F;
}

}  // namespace

Frequencies::Frequencies(const Function& function, const Flow& flow) : nodes_(function.blocks.size()) {
  // The edges out of the loops that are open, held back until it is known how much they carry in all.
  std::vector<Exit> exits;
  IdVector<LoopId, std::size_t> firstExit(flow.loops.size());
  nodes_[kEntry].frequency = 1;
  for (const BlockId block : flow.order) {
    if (flow.isHeader(block)) {
      nodes_[block].frequency *= kIterations;
      firstExit[flow.loopOf(block)] = exits.size();
    }
    spread(function, flow, block, exits);
    const auto endsHere = [&](LoopId id) { return id != kNoLoop && flow.blocksOf(flow.loops[id]).back() == block; };
    for (LoopId id = flow.loopOf(block); endsHere(id); id = flow.loops[id].parent) {
      closeLoop(flow, flow.loops[id], exits, firstExit[id]);
    }
  }
}

void Frequencies::spread(const Function& function, const Flow& flow, BlockId block, std::vector<Exit>& exits) {
  const auto& successors = function[block].successors;
  Node& node = nodes_[block];
  node.frequency = std::clamp(node.frequency, kLeastFrequent, kMostFrequent);
  node.first = chanceOfFirst(function, flow, block);
  node.other = successors.size() == 2 ? 1 - node.first : node.first;
  for (std::uint32_t index = 0; index < successors.size(); ++index) {
    // A failure leaves every loop at once, and handing it out through a deep nest would take quadratic time.
    if (flow.leavesLoop(block, successors[index]) && !fails(function, successors[index])) {
      exits.push_back({successors[index], ofEdge(block, index)});
    } else if (!flow.isBackEdge(block, successors[index])) {
      nodes_[successors[index]].frequency += ofEdge(block, index);
    }
  }
}

// An exit that leaves the outer loop as well waits for that one to close.
void Frequencies::closeLoop(const Flow& flow, const Loop& loop, std::vector<Exit>& exits, std::size_t firstExit) {
  float total = 0;
  for (const Exit& exit : std::span(exits).subspan(firstExit)) total += exit.frequency;
  std::size_t kept = firstExit;
  for (Exit exit : std::span(exits).subspan(firstExit)) {
    exit.frequency *= (*this)[loop.preheader] / total;
    if (!flow.contains(flow.loops[loop.parent], exit.to)) {
      exits[kept++] = exit;
    } else if (!flow.isBackEdge(loop.header, exit.to)) {
      nodes_[exit.to].frequency += exit.frequency;
    }
  }
  exits.resize(kept);
}

}  // namespace djc::ir
