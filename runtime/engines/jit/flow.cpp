// Splits the code into blocks, guesses at landings and calls, and spreads facts along the edges until none changes.
#include "runtime/engines/jit/flow.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

namespace djc::dism {
namespace {

// The address in `mov r #Label`, which is how a program says where a computed jump will go.
std::optional<Word> addressTakenBy(const Instruction& instruction, const Operation& operation, const Code& code) {
  const bool takesAddress = operation.kind == Kind::Mov && (instruction.labelOperands & 2) != 0;
  return takesAddress && operation.immediate < code.size() ? std::optional(operation.immediate) : std::nullopt;
}

bool endsBlock(const Operation& operation) { return operation.kind > Kind::Store; }

}  // namespace

// Every computed jump is an edge to one hub, and the hub has an edge to every landing.
class Flow::Solver {
 public:
  Solver(Flow& flow, const Code& code, const std::vector<Hint>& hints)
      : flow_(flow), code_(code), hints_(hints), changes_(flow.blocks_.size()), isQueued_(flow.blocks_.size()) {}

  void solve(const Machine& machine) {
    const auto first = std::ranges::upper_bound(flow_.blocks_, machine.pc, {}, &Block::end);
    if (first == flow_.blocks_.end()) return;
    if (first->begin == machine.pc) flowTo(machine.pc, Facts::exactly(machine.registers));
    visit(*first, machine.pc, Facts::exactly(machine.registers));
    while (true) {
      while (!queue_.empty()) {
        current_ = queue_.top();
        queue_.pop();
        isQueued_[current_] = false;
        const Block& block = flow_.blocks_[current_];
        visit(block, block.begin, *block.facts);
      }
      if (!std::exchange(hubChanged_, false)) return;
      for (const Block& block : flow_.blocks_) {
        if (block.isLanding) flowTo(block.begin, *hub_);
      }
    }
  }

 private:
  // Widening makes loops settle. Its use on any block that keeps changing makes the whole analysis linear.
  static constexpr std::uint8_t kChangesInLoop = 2;
  static constexpr std::uint8_t kChangesAnywhere = 16;

  static bool mergeInto(std::optional<Facts>& known, const Facts& facts, bool widen) {
    if (known) return known->merge(facts, widen);
    known = facts;
    return true;
  }

  void flowTo(Word address, const Facts& facts) {
    const std::optional<Word> block = flow_.blockAt(address);
    if (!block) return;
    const bool widen = changes_[*block] >= (*block <= current_ ? kChangesInLoop : kChangesAnywhere);
    if (!mergeInto(flow_.blocks_[*block].facts, facts, widen)) return;
    ++changes_[*block];
    if (!isQueued_[*block]) queue_.push(*block);
    isQueued_[*block] = true;
  }

  void visit(const Block& block, Word begin, Facts facts) {
    for (Word address = begin; address < block.end; ++address) facts.pass(code_[address], hints_[address].check);
    const Operation& last = code_[block.end - 1];
    if (last.isConditional()) {
      if (const auto taken = facts.afterBranch(last, true)) flowTo(last.immediate, *taken);
      if (const auto passed = facts.afterBranch(last, false)) flowTo(block.end, *passed);
    } else if (last.fallsThrough()) {
      flowTo(block.end, facts);
    } else if (last.alwaysJumps()) {
      if (const std::optional<Word> target = flow_.knownTarget(last, facts)) {
        flowTo(*target, facts);
      } else if (mergeInto(hub_, facts, true)) {
        hubChanged_ = true;
      }
    }
  }

  Flow& flow_;
  const Code& code_;
  const std::vector<Hint>& hints_;
  std::vector<std::uint8_t> changes_;
  std::vector<bool> isQueued_;
  std::priority_queue<Word, std::vector<Word>, std::greater<>> queue_;
  Word current_ = 0;
  std::optional<Facts> hub_;
  bool hubChanged_ = false;
};

Flow::Flow(const Program& program, const Code& code, const std::vector<Hint>& hints, const Machine& machine) {
  findBlocks(program, code, hints);
  findCalls(program, code);
  Solver(*this, code, hints).solve(machine);
}

std::optional<Word> Flow::knownTarget(const Operation& jump, const Facts& facts) const {
  if (jump.kind == Kind::Goto) return jump.immediate;
  const std::optional<Word> base = facts.constant(jump.left);
  return base && blockAt(*base + jump.immediate) ? std::optional(*base + jump.immediate) : std::nullopt;
}

void Flow::findBlocks(const Program& program, const Code& code, const std::vector<Hint>& hints) {
  std::vector<bool> isTarget(code.size());
  std::vector<bool> isTakenAddress(code.size());
  for (Word address = 0; address < code.size(); ++address) {
    const Operation& operation = code[address];
    const bool namesTarget = operation.hasFixedTarget() || operation.kind == Kind::Jump;
    if (namesTarget && operation.immediate < code.size()) isTarget[operation.immediate] = true;
    if (const auto taken = addressTakenBy(program.code[address], operation, code)) isTakenAddress[*taken] = true;
  }
  blockAt_.assign(code.size(), kNoBlock);
  for (Word address = 0; address < code.size(); ++address) {
    // Nothing but a computed jump can reach the later rows of a jump table, and its first row looks like them.
    const bool isRow =
        address > 0 && !code[address - 1].fallsThrough() && (!isTarget[address] || code[address].alwaysJumps());
    const bool isLanding = isRow || isTakenAddress[address] || hints[address].isLanding;
    if (address == 0 || isLanding || isTarget[address] || endsBlock(code[address - 1])) {
      blockAt_[address] = static_cast<Word>(blocks_.size());
      blocks_.push_back({.begin = address, .isLanding = isLanding});
    }
    blocks_.back().end = address + 1;
  }
}

// A call is a jump that follows the taking of the address after it, with no return in between. Or, if the return
// address lies elsewhere, it is a jump that follows the taking of that address at once.
void Flow::findCalls(const Program& program, const Code& code) {
  std::vector<Word> takenAt(code.size() + 1);  // One past the latest `mov` of each address.
  Word lastReturn = 0;
  for (Block& block : blocks_) {
    const Operation& jump = code[block.end - 1];
    std::optional<Word> justTaken;
    for (Word address = block.begin; address + 1 < block.end; ++address) {
      justTaken = addressTakenBy(program.code[address], code[address], code);
      if (justTaken) takenAt[*justTaken] = address + 1;
    }
    if (!jump.alwaysJumps()) continue;
    if (takenAt[block.end] > lastReturn) {
      block.returnAddress = block.end;
    } else if (justTaken && (jump.kind == Kind::Goto || jump.left != code[block.end - 2].result)) {
      block.returnAddress = justTaken;
    } else if (jump.kind == Kind::Jump && jump.immediate == 0) {
      lastReturn = block.end;
    }
  }
}

}  // namespace djc::dism
