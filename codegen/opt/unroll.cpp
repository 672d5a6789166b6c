// Loop unrolling, for the two kinds of loop in which it saves more than a jump.
//
// In the first, a variable's next value is made while the old one is still needed, so each round ends with a copy.
// Several rounds in a row can instead take turns with the registers. Lam calls this modulo variable expansion:
//
//     loop:  p1 = phi p0, p2                   loop:  p1 = phi p0, p3
//            p2 = load Node.next p1                   p2 = load Node.next p1
//            if-equal p2, null -> end loop  =>        if-equal p2, null -> end b2
//     end:   ... p1 ...                        b2:    p3 = load Node.next p2
//                                                     if-equal p3, null -> end loop
//
// The second is a loop that was a tail call. It counts its depth only once for all the rounds.
//
// Loops that gain nothing but a jump are left to the block layout, which can copy them more cheaply.
#include "codegen/opt/loop_copy.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// Unrolling saves about one step a round. Beyond this size, that is under 6% of the loop for twice the code.
constexpr std::uint32_t kLargestUnrolled = 16;
// A loop that branches much needs copies where its paths join, however often it is unrolled.
constexpr std::uint32_t kMostBlocks = 3;
// A depth count costs two steps, so with this many rounds it costs half a step in each.
constexpr std::uint32_t kRoundsPerCount = 4;
// The copies in a longer chain of variables are left alone, as it would not fit in the registers.
constexpr std::uint32_t kMostRounds = 4;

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
    std::vector<std::pair<const ir::Loop*, std::uint32_t>> chosen;
    for (const ir::Loop& loop : flow_.loops) {
      if (!isSmallLoop(function_, flow_, loop, largest)) continue;
      if (const std::uint32_t rounds = roundsFor(loop); rounds > 1) chosen.emplace_back(&loop, rounds);
    }
    for (const auto& [loop, rounds] : chosen) unroll(*loop, rounds);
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

  std::uint32_t roundsFor(const ir::Loop& loop) const {
    if (!depthCountsOf(loop).empty()) return kRoundsPerCount;
    if (loop.size > kMostBlocks) return 1;
    std::uint32_t rounds = 1;
    for (const ValueId phi : function_.phis(loop.header)) rounds = std::max(rounds, registersFor(loop, phi));
    return rounds;
  }

  // The last place in a round at which the phi is live. If it is used after the loop, that is the last exit.
  std::uint32_t neededUntil(const ir::Loop& loop, ValueId phi) const {
    const std::span<const BlockId> blocks = flow_.blocksOf(loop);
    if (lastUses_[phi] <= places_[function_[blocks.back()].code.back()]) return lastUses_[phi];
    std::uint32_t lastExit = 0;
    for (const BlockId block : blocks) {
      const auto leaves = [&](BlockId to) { return !flow_.contains(loop, to); };
      if (std::ranges::any_of(function_[block].successors, leaves)) lastExit = places_[function_[block].code.back()];
    }
    return lastExit;
  }

  // A value may be handed down a chain of phis, one in each round, as in `previous = current; current = next`. This
  // gives the number of such values that are live at once, for the chain that ends at `last`.
  std::uint32_t registersFor(const ir::Loop& loop, ValueId last) const {
    const ir::Block& header = function_[loop.header];
    const std::uint32_t backEdge = header.predecessors[0] == loop.preheader ? 1 : 0;
    ValueId value = last;
    for (std::uint32_t phis = 1; phis < kMostRounds; ++phis) {
      value = function_[value].operands[backEdge];
      const ir::Instruction& source = function_[value];
      if (source.is(Opcode::Constant) || !flow_.contains(loop, source.block)) break;
      if (!source.is(Opcode::Phi)) return places_[value] < neededUntil(loop, last) ? phis + 1 : phis;
      if (source.block != loop.header || value == last) break;
    }
    return 1;
  }

  // The original is the first round, and the copies follow it.
  void unroll(const ir::Loop& loop, std::uint32_t rounds) {
    const std::span<const BlockId> original = flow_.blocksOf(loop);
    std::vector<BlockId> previous(original.begin(), original.end());
    const std::vector<ValueId> counts = depthCountsOf(loop);
    if (!counts.empty()) {
      const ValueId forAll = function_.constant(rounds * function_[function_[counts[0]].operands[1]].immediate);
      for (const ValueId count : counts) function_[count].operands[1] = forAll;
    }
    std::vector<std::vector<BlockId>> copies;
    for (std::uint32_t round = 1; round < rounds; ++round) {
      const BlockId header = copyLoop(function_, duplicator_, original);
      std::vector<BlockId>& blocks = copies.emplace_back();
      for (const BlockId block : IdRange<BlockId>{indexOf(header), indexOf(function_.blocks.nextId())}) {
        blocks.push_back(block);
      }
    }
    for (const std::vector<BlockId>& next : copies) {
      for (const BlockId block : previous) continueInto(block, loop.header, next.front(), !counts.empty());
      previous = next;
    }
  }

  // Makes the block lead to the next round in place of the header. Only the last round counts the depth, for them all.
  void continueInto(BlockId block, BlockId header, BlockId nextRound, bool dropsCount) {
    if (function_[block].successors.contains(header)) duplicator_.redirect(block, header, nextRound);
    for (const ValueId id : function_[block].code) {
      if (dropsCount && function_[id].is(Opcode::CountDepth)) function_.replace(id, function_[id].operands[0]);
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

bool unrollLoops(Context& context, ir::Function& function, const ir::Flow& flow) {
  return Unroller(function, flow).run(context.scaled(kLargestUnrolled));
}

}  // namespace djc::opt
