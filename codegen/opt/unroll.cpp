// Unrolls a small loop in which a variable's next value is made while the old one is still needed. Such a loop needs a
// copy each time round; two rounds in a row can instead take turns with two registers. A loop that was a tail call also
// counts its depth only once for both rounds.
//
// Loops that gain nothing but a jump are left to the block layout, which can copy them more cheaply.
#include "codegen/opt/loop_copy.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// Unrolling saves about one step a round. Beyond this size, that is under 6% of the loop for twice the code.
constexpr std::uint32_t kLargestUnrolled = 16;

class Unroller {
 public:
  Unroller(ir::Function& function, const ir::Flow& flow)
      : function_(function),
        flow_(flow),
        duplicator_(function),
        places_(function.values.size()),
        lastUses_(function.values.size()) {}

  bool run(std::uint32_t largest) && {
    findLastUses();
    std::vector<const ir::Loop*> chosen;
    for (const ir::Loop& loop : flow_.loops) {
      if (isSmallLoop(function_, flow_, loop, largest) && gains(loop)) chosen.push_back(&loop);
    }
    for (const ir::Loop* loop : chosen) unroll(*loop);
    return std::move(duplicator_).repairSsa();
  }

 private:
  // A phi uses its operand on the edge, and so at the end of the block before.
  void findLastUses() {
    std::uint32_t place = 0;
    for (const BlockId block : flow_.order) {
      for (const ValueId id : function_[block].code) places_[id] = ++place;
    }
    for (const BlockId block : flow_.order) {
      for (const ValueId id : function_[block].code) {
        for (std::uint32_t index = 0; index < function_[id].operands.size(); ++index) {
          const ValueId user =
              function_[id].is(Opcode::Phi) ? function_[function_[block].predecessors[index]].code.back() : id;
          std::uint32_t& last = lastUses_[function_[id].operands[index]];
          last = std::max(last, places_[user]);
        }
      }
    }
  }

  bool gains(const ir::Loop& loop) const {
    if (!depthCountsOf(loop).empty()) return true;
    std::uint32_t lastExit = 0;
    for (const BlockId block : flow_.blocksOf(loop)) {
      const auto leaves = [&](BlockId to) { return !flow_.contains(loop, to); };
      if (std::ranges::any_of(function_[block].successors, leaves)) lastExit = places_[function_[block].code.back()];
    }
    const std::uint32_t end = places_[function_[flow_.blocksOf(loop).back()].code.back()];
    for (const ValueId phi : function_.phis(loop.header)) {
      const std::uint32_t neededUntil = lastUses_[phi] > end ? lastExit : lastUses_[phi];
      for (const ValueId next : function_[phi].operands) {
        const bool isComputed = !function_.isConstant(next) && !function_[next].is(Opcode::Phi);
        if (isComputed && flow_.contains(loop, function_[next].block) && places_[next] < neededUntil &&
            loop.size <= 3) {
          return true;
        }
      }
    }
    return false;
  }

  void unroll(const ir::Loop& loop) {
    // The second round counts for both.
    const std::vector<ValueId> counts = depthCountsOf(loop);
    if (!counts.empty()) {
      const ValueId doubled = function_.constant(2 * function_[function_[counts[0]].operands[1]].immediate);
      for (const ValueId count : counts) function_[count].operands[1] = doubled;
    }
    const BlockId secondRound = copyLoop(function_, duplicator_, flow_.blocksOf(loop));
    for (const ValueId count : counts) function_.replace(count, function_[count].operands[0]);
    for (const BlockId block : flow_.blocksOf(loop)) {
      if (function_[block].successors.contains(loop.header)) duplicator_.redirect(block, loop.header, secondRound);
    }
  }

  // For a loop that was a tail call: the counts of depth that end its rounds, if they all take the same words.
  std::vector<ValueId> depthCountsOf(const ir::Loop& loop) const {
    for (const ValueId phi : function_.phis(loop.header)) {
      std::vector<ValueId> counts(function_[phi].operands.begin(), function_[phi].operands.end());
      counts.erase(counts.begin() + function_[loop.header].predecessors.find(loop.preheader));
      const auto isLikeTheFirst = [&](ValueId id) {
        const ir::Instruction& count = function_[id];
        return count.is(Opcode::CountDepth) && count.operands[0] == phi && function_.isConstant(count.operands[1]) &&
               count.operands[1] == function_[counts[0]].operands[1];
      };
      if (std::ranges::all_of(counts, isLikeTheFirst)) return counts;
    }
    return {};
  }

  ir::Function& function_;
  const ir::Flow& flow_;
  Duplicator duplicator_;
  IdVector<ValueId, std::uint32_t> places_;
  IdVector<ValueId, std::uint32_t> lastUses_;
};

}  // namespace

bool unrollLoops(Context& context, ir::Function& function) {
  const ir::Flow flow(function);
  return flow.loops.size() > 1 && Unroller(function, flow).run(context.scaled(kLargestUnrolled));
}

}  // namespace djc::opt
