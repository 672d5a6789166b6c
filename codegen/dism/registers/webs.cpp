// Testing each pair of values for interference would be quadratic. Instead, every phi is joined with its operands, and
// one sweep then throws out each value that is defined while another of its web is live.
#include "codegen/dism/registers/webs.h"

#include "codegen/ir/disjoint_sets.h"

namespace djc::machine {
namespace {

// An operand that is still live after the phi is certain to interfere, and would drag its whole web in.
void joinPhis(const ir::Function& function, const ir::Flow& flow, const Liveness& liveness, Webs& webs) {
  ir::DisjointSets<ValueId> sets(function.values.size());
  IdVector<ValueId, BlockId> liveAt(function.values.size(), ir::kNoBlock);
  for (const BlockId block : flow.order) {
    if (function[block].predecessors.size() < 2) continue;
    for (const LiveValue& live : liveness.liveIn(block)) liveAt[live.value] = block;
    for (const ValueId phi : function.phis(block)) {
      for (const ValueId operand : function[phi].operands) {
        if (!function.isConstant(operand) && liveAt[operand] != block) sets.unite(operand, phi);
      }
    }
  }
  for (const ValueId value : function.values.ids()) webs.of[value] = WebId{indexOf(sets.find(value))};
}

void separateConflicts(const ir::Function& function, const ir::Flow& flow, const Liveness& liveness, Webs& webs) {
  IdVector<WebId, BlockId> liveIn(std::size_t{webs.count} * 2, ir::kNoBlock);  // The block in which a web is now live.
  for (const BlockId block : flow.order) {
    const auto define = [&](ValueId value) {
      if (liveIn[webs.of[value]] == block) webs.of[value] = WebId{webs.count++};
      liveIn[webs.of[value]] = block;
    };
    for (const LiveValue& live : liveness.liveIn(block)) {
      if (function[live.value].block != block) liveIn[webs.of[live.value]] = block;
    }
    for (const ValueId id : function[block].code) {
      const ir::Instruction& instruction = function[id];
      const bool isPhi = instruction.is(ir::Opcode::Phi);
      for (std::uint32_t index = 0; !isPhi && index < instruction.operands.size(); ++index) {
        if (liveness.nextUseAfter(id, index) == kNever) liveIn[webs.of[instruction.operands[index]]] = ir::kNoBlock;
      }
      if (isPhi || liveness.firstUseOf(id) != kNever) define(id);
    }
  }
}

}  // namespace

Webs findWebs(const ir::Function& function, const ir::Flow& flow, const Liveness& liveness) {
  Webs webs{IdVector<ValueId, WebId>(function.values.size()), static_cast<std::uint32_t>(function.values.size())};
  if (function.unoptimised || flow.order.size() == 1) {
    for (const ValueId value : function.values.ids()) webs.of[value] = WebId{indexOf(value)};
  } else {
    joinPhis(function, flow, liveness, webs);
    separateConflicts(function, flow, liveness, webs);
  }
  return webs;
}

}  // namespace djc::machine
