// Tail duplication of returns: each path that jumps to a block that only returns gets a return of its own.
//
//     b1:  jump b3                          b1:  return 1
//     b2:  v2 = call C.m p0, v1             b2:  v2 = call C.m p0, v1
//          jump b3                    =>         return v2
//     b3:  v3 = phi b1: 1, b2: v2
//          return v3
//
// A path that makes no call then need not agree on registers or a frame with one that does, and a tail call is easy to
// see. Going from the last block to the first lets a return move up through nested joins.
#include "codegen/opt/passes.h"

namespace djc::opt {

bool splitReturns(Context& /*context*/, ir::Function& function) {
  bool changed = false;
  const std::vector<BlockId> order = ir::reversePostorder(function);
  for (auto block = order.rbegin(); block != order.rend(); ++block) {
    const ir::Instruction exit = function.terminator(*block);
    const bool onlyReturns =
        exit.is(Opcode::Return) && function[*block].code.size() == function.phis(*block).size() + 1;
    if (!onlyReturns) continue;
    for (std::uint32_t edge = function[*block].predecessors.size(); edge-- > 0;) {
      BlockId from = function[*block].predecessors[edge];
      if (function[from].successors.size() > 1) from = function.splitEdge(from, *block);
      ir::Instruction& last = function.terminator(from);
      last.opcode = Opcode::Return;
      last.origin = exit.origin;
      for (const ValueId result : exit.operands) {
        const bool isPhi = function[result].block == *block;
        last.operands.add(isPhi ? function[result].operands[edge] : result);
      }
      function.removeSuccessors(from);
      changed = true;
    }
  }
  return changed;
}

}  // namespace djc::opt
