// Phi coalescing: groups the values that phis join into webs, which are also called phi congruence classes (Sreedhar
// and others, "Translating Out of Static Single Assignment Form").
//
// A phi stands for a copy on each edge into its block. If the phi and its operand are kept in the same place, that copy
// disappears. They may share a place only if they are never live together, or "do not interfere":
//
//     b1:  v1 = phi b0: v0, b1: v2
//          v2 = add v1, 1                 =>      web: v0, v1, v2
//          if-less v2, 10 -> b1 b2
//
// If b2 went on to print v1, then v1 would still be live where v2 is defined, and v2 would get a web of its own.
//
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

// Two values of an SSA program interfere only if one is live where the other is defined, so only definitions are
// tested.
void separateInterfering(const ir::Function& function, const ir::Flow& flow, const Liveness& liveness, Webs& webs) {
  // A web is live at the current point if this names the current block, so nothing has to be cleared between blocks.
  // There is room for each value to be given a new web.
  IdVector<WebId, BlockId> liveIn(std::size_t{webs.count} * 2, ir::kNoBlock);
  for (const BlockId block : flow.order) {
    const auto define = [&](ValueId value) {
      const bool interferes = liveIn[webs.of[value]] == block;
      if (interferes) webs.of[value] = WebId{webs.count++};
      liveIn[webs.of[value]] = block;
    };
    for (const LiveValue& live : liveness.liveIn(block)) {
      if (function[live.value].block != block) liveIn[webs.of[live.value]] = block;
    }
    for (const ValueId phi : function.phis(block)) define(phi);
    for (const ValueId id : std::span(function[block].code).subspan(function.phis(block).size())) {
      const ir::Operands& operands = function[id].operands;
      for (std::uint32_t index = 0; index < operands.size(); ++index) {
        const bool isLastUse = liveness.nextUseAfter(id, index) == kNever;
        if (isLastUse) liveIn[webs.of[operands[index]]] = ir::kNoBlock;
      }
      if (liveness.firstUseOf(id) != kNever) define(id);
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
    separateInterfering(function, flow, liveness, webs);
  }
  return webs;
}

}  // namespace djc::machine
