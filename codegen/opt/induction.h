// Induction variable analysis: recognises a loop that does nothing but count, and says how each of its values moves.
// counting_loops.cpp makes use of it.
//
// A value *moves* if each round adds the same *stride* to it, or takes it away, modulo 2^32. Sums of such values move,
// and so do their multiples: these are the linear chains of recurrences of Bachmann, Wang and Zima. DJ's subtraction
// stops at 0, so a difference moves only until it gets there. The loop's tests also hold only until two values meet.
// Both are *limits*: until the first limit is reached, the state after k rounds is each start plus k strides.
//
// If there is an `if` in the loop, all this is said of one path round it. The test of the `if` is then one more limit,
// and the other paths may do anything.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "codegen/opt/effects.h"
#include "codegen/opt/motion.h"

namespace djc::opt {

// A phi or a field that each round steps by invariant amounts, or sets from other such variables.
struct InductionVariable {
  ValueId value;                 // The phi, or the round's first load of the field.
  std::vector<ValueId> amounts;  // Their sum is the stride.
  bool saturates = false;        // It goes down by DJ's subtraction, and not by an addition that wraps.
  bool isLimited = false;        // Some limit keeps it from reaching 0.
  // In place of amounts: the moving value that each round leaves in it, as in `product = q * b`. The variable moves
  // too, provided that it starts one stride behind that value.
  std::optional<ValueId> follows;
  Origin origin;  // Of the operator that steps it. A variable that follows may have none.
};

// The first k + 1 rounds are sure to run in full if the two values' strides, taken k times, leave a gap between them.
struct Limit {
  ValueId low;         // It rises, or is still.
  ValueId high;        // It falls, or is still.
  bool wraps = false;  // They only have to differ, so the gap is measured modulo 2^32.
};

// A comparison that must come out a certain way in the first round, and will then do so in all.
struct Condition {
  Opcode opcode;
  ValueId left;
  ValueId right;
  bool holds;
};

struct CountingLoop {
  BlockId header = ir::kNoBlock;
  BlockId preheader = ir::kNoBlock;
  std::uint32_t entryEdge = 0;  // Which operand of the header's phis comes from the preheader.
  std::uint32_t stepsPerRound = 0;
  std::vector<InductionVariable> variables;
  std::optional<ValueId> depthCount;  // The CountDepth of a loop that was a recursion.
  std::vector<Limit> limits;          // Never empty. Those that need a division come first.
  std::vector<Condition> conditions;  // The tests and null checks that do not vary, in order.
  // Pairs of objects that must not be the same, because the loop changes a field of one and uses it in the other.
  std::vector<std::pair<ValueId, ValueId>> distinctObjects;

  // If the trip count is simply the gap of the only limit: the edge by which the loop ends.
  std::optional<std::pair<BlockId, BlockId>> exactExit;

  std::map<ValueId, Motion> motions;    // Of the loop's own values. Those that are missing do not move evenly.
  std::map<ValueId, ValueId> sameLoad;  // What a load must yield, if the round has already loaded or stored its field.

  ValueId resolve(ValueId id) const { return sameLoad.contains(id) ? sameLoad.at(id) : id; }
  // Only for a value that is known to move evenly, or to be still.
  Motion motionOf(ValueId id) const { return motions.contains(id) ? motions.at(id) : Motion{}; }
  // By how much its gap narrows in each round, if that is a constant.
  std::optional<Word> strideOf(const Limit& limit) const;
  // A saturating variable that no limit looks after needs a division, to find whether it reaches 0.
  bool needsOwnDivision(const InductionVariable& variable) const {
    return variable.saturates && !variable.isLimited && motionOf(variable.value).stride != 1U;
  }
  const InductionVariable* variableOf(ValueId id) const;
};

// Nothing unless the loop is a small innermost one, with a path round it that only counts.
std::optional<CountingLoop> analyseCountingLoop(ir::Function& function, const ir::Flow& flow, const ir::Loop& loop);

// counting_loops.cpp. Whether the loop will stay, behind a test for a large trip count.
bool willBeFastForwarded(const ir::Function& function, const CountingLoop& loop);

}  // namespace djc::opt
