// Code sinking, a simple form of Knoop, Rüthing and Steffen's "Partial Dead Code Elimination".
//
// An instruction whose result only one side of a branch needs moves to that side, and the other side saves a step:
//
//          r2 = 5                                  if-less r1, r3 -> b1 b2
//          if-less r1, r3 -> b1 b2         =>  b1: r2 = 5
//      b1: print r2                                print r2
//
// An instruction whose result is only copied takes the place of the copy. The allocator could not put the result in
// the right register at once, because that register was still in use:
//
//          r6 = load [r1 + 1]
//          r3 = copy r1                    =>      r3 = copy r1
//          r1 = copy r6                            r1 = load [r1 + 1]
#include "codegen/dism/cleanup/sink.h"

#include "codegen/dism/live_registers.h"

namespace djc::machine {
namespace {

// An instruction moves past at most this many others in a block, which keeps the pass linear.
constexpr std::size_t kFurthest = 12;

// What the instructions do that another would have to be moved past.
class Obstacles {
 public:
  void add(const Instruction& instruction) {
    reads_ |= instruction.reads();
    writes_ |= instruction.writes();
    stores_ |= instruction.is(Operation::Store);
    calls_ |= instruction.isCall();
  }

  bool letPass(const Instruction& instruction) const {
    if (!instruction.isPure() || calls_ || (stores_ && instruction.is(Operation::Load))) return false;
    return !contains(reads_ | writes_, instruction.a) && (instruction.reads() & writes_) == 0;
  }

 private:
  RegisterSet reads_ = 0;
  RegisterSet writes_ = 0;
  bool stores_ = false;
  bool calls_ = false;
};

// Tries to replace the copy at the end of `code` with the instruction that made its source.
void sinkIntoCopy(Code& code, RegisterSet allocatable) {
  const Instruction copy = code.back();
  if (!contains(allocatable & ~copy.liveAfter, copy.b)) return;
  Obstacles obstacles;
  for (std::size_t distance = 2; distance <= std::min(code.size(), kFurthest); ++distance) {
    const auto earlier = code.end() - static_cast<std::ptrdiff_t>(distance);
    if (contains(earlier->writes(), copy.b)) {
      if (!obstacles.letPass(*earlier)) return;
      code.back() = *earlier;
      code.back().a = copy.a;
      code.erase(earlier);
      return;
    }
    obstacles.add(*earlier);
  }
}

class Sinker {
 public:
  Sinker(Function& function, RegisterSet allocatable)
      : function_(function),
        allocatable_(allocatable),
        liveIn_(removeDeadCode(function, allocatable)),
        waysIn_(function.blocks.size()) {
    for (const BlockId block : function.order) {
      for (const BlockId successor : function.blocks[block].successors) ++waysIn_[successor];
    }
  }

  void run() {
    for (const BlockId block : function_.order) sinkIntoCopies(function_.blocks[block].code);
    for (const BlockId block : function_.order) {
      if (function_.blocks[block].successors.size() > 1) sinkIntoSuccessors(function_.blocks[block]);
    }
  }

 private:
  void sinkIntoCopies(Code& code) const {
    if (std::ranges::none_of(code, &Instruction::isCopy)) return;
    Code rewritten;
    rewritten.reserve(code.size());
    for (const Instruction& instruction : code) {
      rewritten.push_back(instruction);
      if (instruction.isCopy()) sinkIntoCopy(rewritten, allocatable_);
    }
    code = std::move(rewritten);
  }

  // The one successor that needs the register, if no other block leads there.
  BlockId onlyUserOf(Register reg, const Block& block) const {
    BlockId user = ir::kNoBlock;
    for (const BlockId successor : block.successors) {
      if (!contains(liveIn_[successor], reg)) continue;
      if (user != ir::kNoBlock || waysIn_[successor] > 1) return ir::kNoBlock;
      user = successor;
    }
    return user;
  }

  void sinkIntoSuccessors(Block& block) {
    Obstacles obstacles;
    const std::size_t first = block.code.size() - std::min(block.code.size(), kFurthest);
    for (std::size_t index = block.code.size(); index-- > first;) {
      const Instruction instruction = block.code[index];
      const bool mayMove = obstacles.letPass(instruction) && contains(allocatable_, instruction.a);
      const BlockId user = mayMove ? onlyUserOf(instruction.a, block) : ir::kNoBlock;
      if (user == ir::kNoBlock) {
        obstacles.add(instruction);
        continue;
      }
      block.code.erase(block.code.begin() + static_cast<std::ptrdiff_t>(index));
      Code& code = function_.blocks[user].code;
      code.insert(code.begin(), instruction);
      liveIn_[user] = (liveIn_[user] & ~instruction.writes()) | instruction.reads();
    }
  }

  Function& function_;
  RegisterSet allocatable_;
  IdVector<BlockId, RegisterSet> liveIn_;
  IdVector<BlockId, std::uint32_t> waysIn_;
};

}  // namespace

void sink(Function& function, RegisterSet allocatable) { Sinker(function, allocatable).run(); }

}  // namespace djc::machine
