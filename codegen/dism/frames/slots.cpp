// Stack slot colouring: lets spilled webs that are never live together share a word of memory.
//
// It is Poletto and Sarkar's linear scan, with words in place of registers. The instructions are numbered in order, and
// each web is taken to be live from the first number at which it is live to the last. The intervals are visited in
// order of their starts, and each takes the lowest word that is free:
//
//     v0  |-------|                   word 0
//     v1      |-----------|     =>    word 1
//     v2            |---------|       word 0 again
//
// A word at a fixed address is preferred, since it needs no frame. But a recursive call would overwrite it, so a web
// that is live across one goes on the stack.
#include "codegen/dism/frames/slots.h"

#include <set>
#include <utility>

namespace djc::machine {
namespace {

struct Interval {
  std::uint32_t first = ~0U;
  std::uint32_t last = 0;
  bool spilled = false;

  void include(std::uint32_t position) {
    first = std::min(first, position);
    last = std::max(last, position);
  }
};

// The slots of one kind that are in use as the scan goes by.
class Pool {
 public:
  Word lowestFree() const { return free_.empty() ? size_ : *free_.begin(); }
  Word wordsInUse() const { return used_.empty() ? 0 : *used_.rbegin() + 1; }
  Word size() const { return size_; }

  Word takeUntil(std::uint32_t last) {
    const Word index = lowestFree();
    free_.erase(index);
    used_.insert(index);
    ends_.emplace(last, index);
    size_ = std::max(size_, index + 1);
    return index;
  }

  void advanceTo(std::uint32_t position) {
    for (; !ends_.empty() && ends_.begin()->first < position; ends_.erase(ends_.begin())) {
      free_.insert(used_.extract(ends_.begin()->second));
    }
  }

 private:
  std::set<Word> free_;
  std::set<Word> used_;
  std::set<std::pair<std::uint32_t, Word>> ends_;  // The last position of each word that is in use, and the word.
  Word size_ = 0;
};

// Each instruction has three positions. It reads its operands at the first, makes its call at the second, and defines
// its value at the third. So an argument that is not used again is not live across the call, and neither is the result.
constexpr std::uint32_t kCallOffset = 1;
constexpr std::uint32_t kDefinitionOffset = 2;
constexpr std::uint32_t kPositions = 3;

class SlotAssigner {
 public:
  SlotAssigner(const Context& context, const Function& code)
      : context_(context), function_(context.function), code_(code) {}

  Slots run() && {
    const Word firstFixed = context_.ownSummary().fixedWords;  // Those below it are the callees'.
    slots_.fixedWords = firstFixed;
    const auto spills = [](const Block& block) {
      return std::ranges::find(block.code, Operation::StoreSlot, &Instruction::operation) != block.code.end();
    };
    slots_.stackWordsAt.resize(function_.values.size());
    if (std::ranges::none_of(code_.blocks, spills)) return std::move(slots_);
    measureLiveRanges();
    scan(spilledWebs(), firstFixed);
    return std::move(slots_);
  }

 private:
  void include(ValueId value, std::uint32_t position) { intervals_[context_.webs.of[value]].include(position); }

  void measureLiveRanges() {
    intervals_.resize(context_.webs.count);
    positions_.resize(function_.values.size());
    std::uint32_t position = 0;
    for (const BlockId block : context_.flow.order) {
      for (const LiveValue& live : context_.liveness.liveIn(block)) include(live.value, position);
      for (const ValueId id : function_[block].code) {
        if (!function_[id].is(ir::Opcode::Phi)) position += kPositions;
        measureInstruction(id, position);
      }
      for (const BlockId successor : function_[block].successors) {
        for (const LiveValue& live : context_.liveness.liveIn(successor)) {
          include(context_.liveness.sourceOf(function_, live.value, block, successor), position);
        }
      }
      position += kPositions;
    }
  }

  void measureInstruction(ValueId id, std::uint32_t position) {
    const ir::Instruction& instruction = function_[id];
    positions_[id] = position;
    if (instruction.is(ir::Opcode::Phi)) return;
    for (const ValueId operand : instruction.operands) include(operand, position);
    include(id, position + kDefinitionOffset);
    if (instruction.isCall() || instruction.is(ir::Opcode::CheckHeap)) sites_.push_back(id);
    if (instruction.isCall() && context_.isRecursive(id)) recursiveCalls_.push_back(position + kCallOffset);
  }

  // In order of the starts of their intervals.
  std::vector<WebId> spilledWebs() {
    std::vector<WebId> spilled;
    for (const Block& block : code_.blocks) {
      for (const Instruction& instruction : block.code) {
        if (!instruction.is(Operation::StoreSlot)) continue;
        Interval& interval = intervals_[WebId{instruction.immediate}];
        interval.include(positions_[instruction.source]);  // A phi's slot is written on the edge before it.
        if (!std::exchange(interval.spilled, true)) spilled.push_back(WebId{instruction.immediate});
      }
    }
    std::ranges::sort(spilled, {}, [&](WebId web) { return std::pair(intervals_[web].first, web); });
    return spilled;
  }

  bool spansRecursion(const Interval& interval) const {
    const auto call = std::ranges::lower_bound(recursiveCalls_, interval.first);
    return call != recursiveCalls_.end() && *call < interval.last;
  }

  void scan(const std::vector<WebId>& spilled, Word firstFixed) {
    slots_.ofWeb.resize(context_.webs.count);
    Pool stack;
    Pool fixed;
    auto site = sites_.begin();
    const auto passSitesBefore = [&](std::uint32_t position) {
      for (; site != sites_.end() && positions_[*site] + kCallOffset < position; ++site) {
        stack.advanceTo(positions_[*site] + kCallOffset);
        slots_.stackWordsAt[*site] = stack.wordsInUse();
      }
    };
    for (const WebId web : spilled) {
      const Interval& interval = intervals_[web];
      passSitesBefore(interval.first);
      stack.advanceTo(interval.first);
      fixed.advanceTo(interval.first);
      const bool onStack =
          function_.unoptimised || spansRecursion(interval) || firstFixed + fixed.lowestFree() >= kFixedWords;
      const Word index = onStack ? stack.takeUntil(interval.last) : firstFixed + fixed.takeUntil(interval.last);
      slots_.ofWeb[web] = {.onStack = onStack, .index = index};
    }
    passSitesBefore(~0U);
    slots_.stackWords = stack.size();
    slots_.fixedWords += fixed.size();
  }

  const Context& context_;
  const ir::Function& function_;
  const Function& code_;
  Slots slots_;
  IdVector<WebId, Interval> intervals_;
  IdVector<ValueId, std::uint32_t> positions_;
  std::vector<ValueId> sites_;  // The calls and heap checks, in order.
  std::vector<std::uint32_t> recursiveCalls_;
};

}  // namespace

Slots assignSlots(const Context& context, const Function& code) { return SlotAssigner(context, code).run(); }

}  // namespace djc::machine
