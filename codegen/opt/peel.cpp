// Gives the first round of a small loop code of its own, if a null check in it can fail only in that round. The check
// cannot simply move before the loop, which may run no times; but once the first round has made it, simplify() can see
// that the others need not. A first round that would fold to constants is worth peeling too.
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
    if (!isSmallLoop(function, flow, loop, context.scaled(kLargestPeeled))) continue;
    if (repeatsCheck(function, flow, loop) || (loop.size <= 2 && startsWithConstants(function, loop))) {
      chosen.push_back(&loop);
    }
  }
  Duplicator duplicator(function);
  for (const ir::Loop* loop : chosen) peel(function, duplicator, flow, *loop);
  return std::move(duplicator).repairSsa();
}

}  // namespace djc::opt
