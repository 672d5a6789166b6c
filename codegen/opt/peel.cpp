// Loop peeling: gives the first round of a small loop code of its own, ahead of the loop.
//
//                                                      if (i < n) {
//     while (i < n) {                                    check-null p;  p.f = i;  i = i + 1
//       check-null p;  p.f = i;  i = i + 1     =>        while (i < n) { p.f = i;  i = i + 1 }
//     }                                                }
//
// The check could not simply move before the loop, which may run no times. But once the first round has made it,
// simplify() can see that the others need not. A first round is also peeled if it would fold to constants. And a
// loop that is about to get a test for a large trip count (counting_loops.cpp) has a few rounds peeled, to put that
// off.
#include "codegen/opt/induction.h"
#include "codegen/opt/loop_copy.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// The copy saves about one step in each later round, which is too little to matter in a larger loop.
constexpr std::uint32_t kLargestPeeled = 24;
// Most quotients are 0 or 1, as when a sum of two remainders is reduced. The shortest loops get more rounds than that
// before the test, since its three steps would weigh most on them.
constexpr std::uint32_t kFewestBeforeGuard = 2;
constexpr std::uint32_t kStepsBeforeGuard = 8;

bool repeatsCheck(const ir::Function& function, const ir::Flow& flow, const ir::Loop& loop) {
  const auto isOnEveryRound = [&](BlockId block) {
    return std::ranges::all_of(function[loop.header].predecessors,
                               [&](BlockId from) { return from == loop.preheader || flow.dominates(block, from); });
  };
  for (const BlockId block : flow.blocksOf(loop)) {
    for (const ValueId id : function[block].code) {
      if (!function[id].is(Opcode::CheckNull)) continue;
      const ir::Instruction& object = function[function[id].operands[0]];
      if (object.is(Opcode::Constant)) continue;
      if (object.block == loop.header ? object.nonNullLater
                                      : !flow.contains(loop, object.block) && isOnEveryRound(block)) {
        return true;
      }
    }
  }
  return false;
}

// Whether the first round of a tiny inner loop would compute with nothing but constants.
bool startsWithConstants(const ir::Function& function, const ir::Loop& loop) {
  const std::uint32_t entry = function[loop.header].predecessors.find(loop.preheader);
  const auto startsConstant = [&](ValueId id) {
    const ir::Instruction& value = function[id];
    return function.isConstant(value.is(Opcode::Phi) && value.block == loop.header ? value.operands[entry] : id);
  };
  return loop.depth > 1 && std::ranges::any_of(function[loop.header].code, [&](ValueId id) {
           return !function[id].is(Opcode::Phi) && function[id].kind == ir::Kind::Number &&
                  !function[id].is(Opcode::Read) && std::ranges::all_of(function[id].operands, startsConstant);
         });
}

std::uint32_t roundsToPeel(const Context& context, ir::Function& function, const ir::Flow& flow, const ir::Loop& loop) {
  if (const std::optional<CountingLoop> counting = analyseCountingLoop(function, flow, loop)) {
    if (willBeFastForwarded(function, *counting))
      return std::max(kFewestBeforeGuard, kStepsBeforeGuard / counting->stepsPerRound);
  }
  if (!isSmallLoop(function, flow, loop, context.scaled(kLargestPeeled))) return 0;
  const bool hasOnePath = loop.size <= 2;
  return repeatsCheck(function, flow, loop) || (hasOnePath && startsWithConstants(function, loop)) ? 1 : 0;
}

// The copy of a loop's test is in no loop, and would be taken to fail half the time. The loop would then look colder.
void noteLikelihoods(ir::Function& function, const ir::Flow& flow, const ir::Loop& loop) {
  for (const BlockId block : flow.blocksOf(loop)) {
    if (!function.terminator(block).isBranch()) continue;
    const auto& successors = function[block].successors;
    if (!flow.contains(loop, successors[0])) function.terminator(block).likelihood = ir::Likelihood::Unlikely;
    if (!flow.contains(loop, successors[1])) function.terminator(block).likelihood = ir::Likelihood::Likely;
  }
}

// A loop that was a recursion counts its depth. The memory rule has room for the word or two of the peeled rounds to go
// uncounted (tail_calls.cpp), which saves two steps in each.
void dropDepthCounts(ir::Function& function, BlockId firstCopy) {
  for (const BlockId block : IdRange<BlockId>{indexOf(firstCopy), indexOf(function.blocks.nextId())}) {
    for (const ValueId id : function[block].code) {
      const ir::Instruction& count = function[id];
      if (count.is(Opcode::CountDepth) && function.isConstant(count.operands[1], 1)) {
        function.replace(id, count.operands[0]);
      }
    }
  }
}

// Copies the loop's blocks between it and its preheader. The copy's edges back to the header meet in a new preheader,
// which is a copy of the header that keeps only its phis. Returns that.
BlockId peel(ir::Function& function, Duplicator& duplicator, std::span<const BlockId> blocks, BlockId preheader) {
  const BlockId header = blocks[0];
  const BlockId firstCopy = function.blocks.nextId();
  duplicator.redirect(preheader, header, copyLoop(function, duplicator, blocks));
  dropDepthCounts(function, firstCopy);
  const BlockId newPreheader = duplicator.copyPhis(header);
  for (const BlockId from : ir::SmallVector(function[header].predecessors)) {
    if (from >= firstCopy && from != newPreheader) duplicator.redirect(from, header, newPreheader);
  }
  return newPreheader;
}

}  // namespace

bool peelLoops(Context& context, ir::Function& function, const ir::Flow& flow) {
  IdVector<ir::LoopId, std::uint32_t> rounds;
  for (const ir::Loop& loop : flow.loops) rounds.add(roundsToPeel(context, function, flow, loop));
  Duplicator duplicator(function);
  for (const ir::LoopId id : flow.loops.ids()) {
    if (rounds[id] > 1) noteLikelihoods(function, flow, flow.loops[id]);
    BlockId preheader = flow.loops[id].preheader;
    for (std::uint32_t round = 0; round < rounds[id]; ++round) {
      preheader = peel(function, duplicator, flow.blocksOf(flow.loops[id]), preheader);
    }
  }
  return std::move(duplicator).repairSsa();
}

}  // namespace djc::opt
