// Loop peeling: gives the first round of a small loop code of its own, ahead of the loop.
//
//                                                      if (i < n) {
//     while (i < n) {                                    check-null p;  p.f = i;  i = i + 1
//       check-null p;  p.f = i;  i = i + 1     =>        while (i < n) { p.f = i;  i = i + 1 }
//     }                                                }
//
// The check could not simply move before the loop, which may run no times. But once the first round has made it,
// simplify() can see that the others need not. A first round is also peeled if it would fold to constants, or if the
// loop is about to get a test for a large trip count (counting_loops.cpp), which a loop that runs no times then avoids.
#include "codegen/opt/induction.h"
#include "codegen/opt/loop_copy.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// The copy saves about one step in each later round, which is too little to matter in a larger loop.
constexpr std::uint32_t kLargestPeeled = 24;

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

bool isWorthPeeling(const Context& context, ir::Function& function, const ir::Flow& flow, const ir::Loop& loop) {
  if (const std::optional<CountingLoop> counting = analyseCountingLoop(function, flow, loop)) {
    if (counting->exactExit) return false;  // It is about to go altogether.
    if (willBeFastForwarded(function, *counting)) return true;
  }
  if (!isSmallLoop(function, flow, loop, context.scaled(kLargestPeeled))) return false;
  const bool hasOnePath = loop.size <= 2;
  return repeatsCheck(function, flow, loop) || (hasOnePath && startsWithConstants(function, loop));
}

// The first round's edges back to the header meet in a new preheader: a copy of the header that keeps only its phis.
void peel(ir::Function& function, Duplicator& duplicator, const ir::Flow& flow, const ir::Loop& loop) {
  const BlockId firstCopy = function.blocks.nextId();
  duplicator.redirect(loop.preheader, loop.header, copyLoop(function, duplicator, flow.blocksOf(loop)));
  const BlockId preheader = duplicator.copyPhis(loop.header);
  for (const BlockId from : ir::SmallVector(function[loop.header].predecessors)) {
    if (from >= firstCopy && from != preheader) duplicator.redirect(from, loop.header, preheader);
  }
}

}  // namespace

bool peelLoops(Context& context, ir::Function& function) {
  const ir::Flow flow(function);
  std::vector<const ir::Loop*> chosen;
  for (const ir::Loop& loop : flow.loops) {
    if (isWorthPeeling(context, function, flow, loop)) chosen.push_back(&loop);
  }
  Duplicator duplicator(function);
  for (const ir::Loop* loop : chosen) peel(function, duplicator, flow, *loop);
  return std::move(duplicator).repairSsa();
}

}  // namespace djc::opt
