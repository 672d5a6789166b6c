// With a return of its own, a path that makes no call need not agree on registers or a frame with one that does, and a
// tail call is plain to see.
#include "codegen/opt/passes.h"

namespace djc::opt {

bool splitReturns(Context& /*context*/, ir::Function& function) {
  bool changed = false;
  const std::vector<BlockId> order = ir::reversePostorder(function);
  for (auto block = order.rbegin(); block != order.rend(); ++block) {
    const ir::Instruction exit = function.terminator(*block);
    if (!exit.is(Opcode::Return) || function[*block].code.size() > function.phis(*block).size() + 1) continue;
    for (std::uint32_t edge = function[*block].predecessors.size(); edge-- > 0;) {
      BlockId from = function[*block].predecessors[edge];
      if (function[from].successors.size() > 1) from = function.splitEdge(from, *block);
      ir::Instruction& last = function.terminator(from);
      last.opcode = Opcode::Return;
      last.origin = exit.origin;
      for (const ValueId result : exit.operands) {
        last.operands.add(function[result].block == *block ? function[result].operands[edge] : result);
      }
      function.removeSuccessors(from);
      changed = true;
    }
  }
  return changed;
}

}  // namespace djc::opt
