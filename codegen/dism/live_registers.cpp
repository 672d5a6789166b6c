// Liveness analysis and dead code elimination for machine code.
//
// A register is live if some path reads it before writing it. This is the textbook backward data-flow analysis, with a
// work list. A dead instruction keeps nothing alive ("strong liveness"), so a whole chain of them goes at once:
//
//     r5 = load [r1 + 2]
//     r5 = add r5, r0         =>      print r1
//     print r1                        halt 0
//     halt 0
//
// A block's set can only grow, by at most eight registers, so the time is linear however deeply loops are nested.
#include "codegen/dism/live_registers.h"

#include <utility>

namespace djc::machine {
namespace {

bool isDead(const Instruction& instruction, RegisterSet tracked) {
  return instruction.isPure() && contains(tracked & ~instruction.liveAfter, instruction.a);
}

// Returns what is live before the code.
RegisterSet scanBackward(Code& code, RegisterSet live, RegisterSet tracked) {
  for (auto instruction = code.rbegin(); instruction != code.rend(); ++instruction) {
    instruction->liveAfter = live;
    if (!isDead(*instruction, tracked)) live = ((live & ~instruction->writes()) | instruction->reads()) & tracked;
  }
  return live;
}

}  // namespace

Predecessors findPredecessors(const Function& function) {
  Predecessors predecessors(function.blocks.size());
  for (const BlockId block : function.order) {
    for (const BlockId successor : function.blocks[block].successors) predecessors[successor].add(block);
  }
  return predecessors;
}

void dropUnreachable(Function& function) {
  IdVector<BlockId, std::uint8_t> reached(function.blocks.size());
  ir::SmallVector<BlockId, 31> pending{ir::kEntry};
  while (!pending.empty()) {
    const BlockId block = pending.takeLast();
    if (std::exchange(reached[block], 1) == 0) pending.append(function.blocks[block].successors);
  }
  std::erase_if(function.order, [&](BlockId block) { return reached[block] == 0; });
}

IdVector<BlockId, RegisterSet> findLiveRegisters(Function& function, RegisterSet tracked) {
  const Predecessors predecessors = findPredecessors(function);
  IdVector<BlockId, RegisterSet> liveIn(function.blocks.size());
  IdVector<BlockId, RegisterSet> liveOut(function.blocks.size());
  IdVector<BlockId, std::uint8_t> isPending(function.blocks.size(), 1);
  // The last block comes off the list first, so most blocks are scanned after their successors.
  std::vector<BlockId> pending = function.order;
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    isPending[block] = 0;
    const RegisterSet live = scanBackward(function.blocks[block].code, liveOut[block], tracked);
    if (std::exchange(liveIn[block], live) == live) continue;
    for (const BlockId predecessor : predecessors[block]) {
      const bool grows = (live & ~liveOut[predecessor]) != 0;
      liveOut[predecessor] |= live;
      if (grows && std::exchange(isPending[predecessor], 1) == 0) pending.push_back(predecessor);
    }
  }
  return liveIn;
}

IdVector<BlockId, RegisterSet> removeDeadCode(Function& function, RegisterSet tracked) {
  IdVector<BlockId, RegisterSet> liveIn = findLiveRegisters(function, tracked);
  for (const BlockId block : function.order) {
    std::erase_if(function.blocks[block].code, [&](const Instruction& each) { return isDead(each, tracked); });
  }
  return liveIn;
}

}  // namespace djc::machine
