// Branch reordering, as in Yang, Uh and Whalley, "Improving Performance by Branch Reordering".
//
// A search usually asks whether it has found its key, and only then which way to go. Two numbers cannot be both equal
// and one less than the other, so the tests may come in either order. The one that holds more often should be first:
//
//          if-equal r1, r2 -> found b1                 if-less r1, r2 -> left b1
//     b1:  if-less r1, r2 -> left right      =>   b1:  if-equal r1, r2 -> found right
#include "codegen/dism/cleanup/comparisons.h"

#include <utility>

#include "codegen/dism/live_registers.h"

namespace djc::machine {

void reorderComparisons(Function& function) {
  const Predecessors predecessors = findPredecessors(function);
  for (const BlockId id : function.order) {
    Block& first = function.blocks[id];
    Instruction& equal = first.code.back();
    if (!equal.is(Operation::BranchEqual) || predecessors[first.successors[1]].size() > 1) continue;
    Block& second = function.blocks[first.successors[1]];
    Instruction& less = second.code.front();
    if (!less.is(Operation::BranchLess) || less.reads() != equal.reads()) continue;

    const float chanceOfEqual = first.chance;
    const float chanceOfLess = (1 - chanceOfEqual) * second.chance;
    if (chanceOfLess <= chanceOfEqual) continue;
    std::swap(equal, less);
    std::swap(first.successors[0], second.successors[0]);
    first.chance = chanceOfLess;
    second.chance = chanceOfEqual / (1 - chanceOfLess);
    second.frequency = first.frequency * (1 - chanceOfLess);
  }
}

}  // namespace djc::machine
