// Dead-code elimination and the clean-up of the graph, as in Cooper and Torczon's "Clean". It runs after every pass
// that changes something, so the others need not clear up after themselves.
//
//     b0:  v1 = add v0, 1                   b0:  print v0
//          v2 = copy v0                          halt 0
//          if-less v0, 5 -> b1 b2     =>
//     b1:  jump b2
//     b2:  print v2
//          halt 0
//
// A branch is never dead unless both its paths are the same, so a loop that may not end is never deleted.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

class Tidier {
 public:
  explicit Tidier(ir::Function& function) : function_(function) {}

  void run() {
    // A branch that goes can leave another empty. Each round takes linear time, and the next tidy() can go on.
    constexpr int kMostRounds = 4;
    splitWideJoins(function_);
    for (int round = 1;; ++round) {
      removeUnreachableBlocks();
      removeTrivialPhis();
      removeDeadCode();
      if (order_.size() == 1) return;
      const bool leftWork = round < kMostRounds && bypassEmptyBlocks();
      mergeBlocks();
      if (!leftWork) return;
    }
  }

 private:
  static constexpr std::uint32_t kUnreached = ~0U;

  void removeUnreachableBlocks() {
    order_ = ir::reversePostorder(function_);
    positions_.assign(function_.blocks.size(), kUnreached);
    for (std::uint32_t position = 0; position < order_.size(); ++position) positions_[order_[position]] = position;
    for (const BlockId block : function_.blocks.ids()) {
      if (positions_[block] != kUnreached || function_[block].code.empty()) continue;
      for (const BlockId successor : function_[block].successors) {
        if (positions_[successor] != kUnreached) function_.removePredecessor(successor, block);
      }
      function_[block] = {};
    }
  }

  // Removing one phi can make an earlier one trivial, but only across a loop.
  void removeTrivialPhis() {
    phis_.truncate(0);
    for (const BlockId block : order_) {
      for (const ValueId id : function_.phis(block)) {
        if (function_[id].is(Opcode::Phi) && !removeIfTrivial(function_, id)) phis_.add(id);
      }
    }
    for (std::uint32_t index = phis_.size(); index-- > 0;) removeIfTrivial(function_, phis_[index]);
    // Nested loops can leave a long chain of copies, which each use would otherwise have to follow.
    for (const ValueId phi : phis_) {
      if (function_[phi].is(Opcode::Copy)) function_.replace(phi, function_.resolve(phi));
    }
  }

  // Counts the uses of each value by the instructions that matter, and looks through copies on the way.
  void removeDeadCode() {
    uses_.assign(function_.values.size(), 0);
    for (const BlockId block : order_) {
      for (const ValueId id : function_[block].code) {
        if (infoOf(function_[id].opcode).hasEffect) use(id);
      }
    }
    useOperandsOfPending();
    for (const BlockId block : order_) function_[block].code.removeIf([&](ValueId id) { return uses_[id] == 0; });
  }

  void use(ValueId id) {
    if (uses_[id]++ == 0) pending_.add(id);
  }

  void useOperandsOfPending() {
    while (!pending_.empty()) {
      for (ValueId& operand : function_[pending_.takeLast()].operands) {
        operand = function_.resolve(operand);
        use(operand);
      }
    }
  }

  bool isHeader(BlockId block) const {
    return std::ranges::any_of(function_[block].predecessors,
                               [&](BlockId from) { return positions_[from] >= positions_[block]; });
  }

  // It only jumps on, and its phis only feed those of its successor. The block that enters a loop has to stay.
  bool isBypassable(BlockId block) const {
    if (block == ir::kEntry || function_[block].successors.size() != 1) return false;
    const auto phis = function_.phis(block);
    if (function_[block].code.size() != phis.size() + 1 || !function_.terminator(block).is(Opcode::Jump)) return false;
    const BlockId next = function_[block].successors[0];
    const bool entersLoop = positions_[next] > positions_[block] && isHeader(next);
    if (isHeader(block) || entersLoop) return false;
    if (function_[block].predecessors.size() + function_[next].predecessors.size() - 1 > kMostPredecessors) {
      return false;
    }
    std::uint32_t otherUses = 0;
    for (const ValueId phi : phis) otherUses += uses_[phi];
    const std::uint32_t edge = function_[next].predecessors.find(block);
    for (const ValueId phi : function_.phis(next)) {
      if (isPhiOf(function_[phi].operands[edge], block)) --otherUses;
    }
    return otherUses == 0;
  }

  bool isPhiOf(ValueId value, BlockId block) const { return function_[value].block == block; }

  // Returns whether that left phis or values to remove.
  bool bypassEmptyBlocks() {
    bool leftWork = false;
    for (auto block = order_.rbegin(); block != order_.rend(); ++block) {
      if (!isBypassable(*block)) continue;
      const bool hasPhis = function_[*block].code.size() > 1;
      for (std::uint32_t edge = function_[*block].predecessors.size(); edge-- > 0;) leftWork |= bypass(*block, edge);
      if (function_[*block].predecessors.empty()) {
        function_.removeSuccessors(*block);
        function_[*block] = {};
      } else {
        leftWork |= hasPhis;
      }
    }
    return leftWork;
  }

  // Leads one edge into an empty block straight on to its successor. Returns whether a branch went away, as it does
  // when its other edge already goes there with the same values.
  bool bypass(BlockId block, std::uint32_t edge) {
    const BlockId from = function_[block].predecessors[edge];
    const BlockId next = function_[block].successors[0];
    const std::uint32_t through = function_[next].predecessors.find(block);
    const auto arriving = [&](ValueId phi) {
      const ValueId value = function_[phi].operands[through];
      return isPhiOf(value, block) ? function_[value].operands[edge] : value;
    };
    if (function_[from].successors.contains(next)) {
      const std::uint32_t direct = function_[next].predecessors.find(from);
      const auto agrees = [&](ValueId phi) { return function_[phi].operands[direct] == arriving(phi); };
      if (!function_.terminator(from).isBranch() || !std::ranges::all_of(function_.phis(next), agrees)) return false;
      function_.keepOnlySuccessor(from, next);
      return true;
    }
    for (const ValueId phi : function_.phis(next)) {
      const ValueId value = arriving(phi);
      function_[phi].operands.add(value);
      ++uses_[value];
    }
    for (const ValueId phi : function_.phis(block)) --uses_[function_[phi].operands[edge]];
    function_[next].predecessors.add(from);
    function_.removePredecessor(block, from);
    function_[from].successors[function_[from].successors.find(block)] = next;
    return false;
  }

  // A block that is the only successor of its only predecessor becomes part of that.
  void mergeBlocks() {
    for (const BlockId block : order_) {
      while (function_[block].successors.size() == 1) {
        const BlockId next = function_[block].successors[0];
        if (function_[next].predecessors.size() != 1 || !function_.phis(next).empty()) break;
        function_[block].code.truncate(function_[block].code.size() - 1);
        function_.moveCode(next, 0, block);
        function_[next] = {};
      }
    }
  }

  ir::Function& function_;
  std::vector<BlockId> order_;
  IdVector<BlockId, std::uint32_t> positions_;
  IdVector<ValueId, std::uint32_t> uses_;
  ir::SmallVector<ValueId, 31> phis_;
  ir::SmallVector<ValueId, 31> pending_;
};

}  // namespace

bool removeIfTrivial(ir::Function& function, ValueId phi) {
  ValueId only = ir::kNoValue;
  for (const ValueId operand : function[phi].operands) {
    const ValueId value = function.resolve(operand);
    if (value == phi || value == only) continue;
    if (only != ir::kNoValue) return false;
    only = value;
  }
  function.replace(phi, only);
  return true;
}

void tidy(ir::Function& function) { Tidier(function).run(); }

}  // namespace djc::opt
