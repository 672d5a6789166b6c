// A frame lies in the red zone below the stack until a call needs it covered, so a path that makes no call pays
// nothing. The calls cut the function into regions, each with its own depth: how far the stack pointer has moved down.
// The pointer moves only next to a call or a return, where a register is sure to be free, and stays down between two
// calls that can share a depth.
//
// An unoptimised function instead covers its variables from entry to return, and its waiting operands around each call.
#include "codegen/dism/frames/frames.h"

#include <utility>

#include "codegen/course/layout.h"
#include "codegen/ir/disjoint_sets.h"

namespace djc::machine {
namespace {

enum class RegionId : std::uint32_t {};  // The start of each block, then what follows each call.

constexpr Word kMostInlinedLevels = 64;

bool needsCover(const Context& context, const Slots& slots, ValueId call) {
  return context.function.unoptimised || context.isRecursive(call) ||
         (slots.stackWords > 0 && context.summaryOf(call).pushes);
}

// An optimised call's frame must hold what is live, and may be no larger than the course's. Each inlined level of a
// recursion also takes a word, so that no recursion goes deeper than memory is large.
ir::Range depthsAllowed(const Context& context, const Slots& slots, ValueId call) {
  const Word courseWords = context.function[call].courseWords;
  const Word levels =
      context.isRecursive(call) ? std::min(courseWords / course::kFrameHeaderWords, kMostInlinedLevels) : 0;
  return {std::max(slots.stackWordsAt[call], levels), courseWords};
}

template <typename Visitor>
void forEachCoveredCall(const Context& context, const Slots& slots, Visitor visit) {
  context.function.forEachValue([&](ValueId id) {
    if (context.function[id].isCall() && needsCover(context, slots, id)) visit(depthsAllowed(context, slots, id));
  });
}

class FrameBuilder {
 public:
  FrameBuilder(const Context& context, const Slots& slots, Function& function)
      : context_(context),
        slots_(slots),
        function_(function),
        unoptimised_(context.function.unoptimised),
        base_(unoptimised_ ? context.function.variableCount + 1 : 0),
        regions_(unoptimised_ ? 0 : function.blocks.size() + context.function.values.size()) {}

  bool run() {
    function_.frameSize = base_;
    if (!unoptimised_) chooseDepths();
    for (const BlockId block : function_.order) rewrite(block);
    return pushes_;
  }

 private:
  RegionId regionAfter(ValueId call) const { return static_cast<RegionId>(function_.blocks.size() + indexOf(call)); }
  bool isCovered(const Instruction& instruction) const {
    return instruction.isCall() && needsCover(context_, slots_, instruction.source);
  }

  ir::Range depthsFor(ValueId call) const {
    if (!unoptimised_) return depthsAllowed(context_, slots_, call);
    return {base_ + slots_.stackWordsAt[call], base_ + slots_.stackWordsAt[call]};
  }

  // A region stays at the depth of a call that leads into it. Calls nearly always agree, as each takes the common depth
  // if it may; where they do not, any one's depth is right, and the others pay for a move.
  void chooseDepths() {
    std::vector<ValueId> calls;
    for (const BlockId block : function_.order) {
      RegionId region{indexOf(block)};
      for (const Instruction& instruction : function_.blocks[block].code) {
        if (!isCovered(instruction)) continue;
        calls.push_back(instruction.source);
        region = regionAfter(instruction.source);
      }
      for (const BlockId successor : function_.blocks[block].successors) {
        regions_.unite(region, RegionId{indexOf(successor)});
      }
    }
    if (calls.empty()) return;
    const Word needed = frameWordsOf(context_, slots_);
    const Word common = needed > 1 ? std::max(needed, context_.pins().frameWords) : 1;
    depths_.resize(function_.blocks.size() + context_.function.values.size());
    for (const ValueId call : calls) depths_[regions_.find(regionAfter(call))] = std::min(common, depthsFor(call).high);
    depths_[regions_.find(RegionId{indexOf(ir::kEntry)})] = 0;
  }

  Word depthOf(RegionId region) { return depths_.empty() ? base_ : depths_[regions_.find(region)]; }

  void emit(Operation operation, Register a, Register b, Register c, Word immediate = 0) {
    code_.push_back({.operation = operation, .a = a, .b = b, .c = c, .immediate = immediate, .source = source_});
  }

  // Going down checks for the heap.
  void moveTo(Word depth, Register spare, HaltCode failure = HaltCode::StackFull) {
    if (depth == depth_) return;
    const bool down = depth > depth_;
    const Word words = down ? depth - depth_ : depth_ - depth;
    const Pins& pins = context_.pins();
    const Register size = words == 1 ? kOne : words == pins.frameWords ? pins.frame : spare;
    if (size == spare) emit(Operation::Move, spare, 0, 0, words);
    emit(down ? Operation::Subtract : Operation::Add, kStack, kStack, size);
    depth_ = depth;
    if (!down) return;
    pushes_ = true;
    if (pins.heapEnd == kNoRegister) loadHeapEnd(spare);
    emit(Operation::Check, kStack, pins.heapEnd != kNoRegister ? pins.heapEnd : spare, 0, indexOf(failure));
  }

  void loadHeapEnd(Register to) { emit(Operation::Load, to, kOne, 0, fromOne(layout::kHeapPointerAddress)); }

  // Only an unoptimised function's operands can reach past the red zone.
  void makeSureOf(Word words, HaltCode failure) {
    if (words <= depth_ + layout::kRedZone) return;
    const Word depth = depth_;
    moveTo(words - layout::kRedZone, kReturnAddress, failure);
    moveTo(depth, kReturnAddress);
  }

  // Of the word that is `index` below the top of the frame.
  Word offsetOf(Word index) const { return layout::kRedZone + depth_ - 1 - index; }

  void accessSlot(Instruction access) {
    const Slot slot = slots_.ofWeb[WebId{access.immediate}];
    const bool stores = access.is(Operation::StoreSlot);
    if (slot.onStack && stores) makeSureOf(base_ + slot.index + 1, HaltCode::StackFull);
    access.operation = stores ? Operation::Store : Operation::Load;
    access.b = slot.onStack ? kStack : kOne;
    access.immediate = slot.onStack ? offsetOf(base_ + slot.index) : fromOne(fixedAddress(slot.index));
    code_.push_back(access);
  }

  void accessVariable(Instruction access) {
    access.operation = access.is(Operation::StoreVariable) ? Operation::Store : Operation::Load;
    access.b = kStack;
    access.immediate += layout::kThisSlot;
    code_.push_back(access);
  }

  void prepareRecursion(const Summary& callee) {
    if (!context_.hasStackPointer && callee.needsStackPointer) emit(Operation::Move, kStack, 0, 0, kStackStart);
    if (callee.pins.frame != kNoRegister) emit(Operation::Move, callee.pins.frame, 0, 0, callee.pins.frameWords);
    if (callee.pins.heapEnd != kNoRegister) loadHeapEnd(callee.pins.heapEnd);
  }

  void call(const Instruction& instruction) {
    if (!context_.isRecursive(source_)) prepareRecursion(context_.summaryOf(source_));
    if (!isCovered(instruction)) return code_.push_back(instruction);
    const ir::Range depths = depthsFor(source_);
    const Word after = depthOf(regionAfter(source_));
    if (depth_ < depths.low || depth_ > depths.high) {
      moveTo(after >= depths.low && after <= depths.high ? after : depths.low, kReturnAddress);
    }
    code_.emplace_back(instruction).extra = depth_;  // For the debugger.
    moveTo(after, kReturnAddress);
  }

  void leave(const Instruction& instruction) {
    const Role role = instruction.role;
    const std::size_t first = code_.size();
    if (unoptimised_) emit(Operation::Load, kReturnAddress, kStack, 0, offsetOf(0));
    moveTo(0, instruction.a == kClassNumber ? kReturnAddress : kClassNumber);
    code_.push_back(instruction);
    code_.back().role = Role::Plain;
    code_[first].role = role;
  }

  void rewrite(BlockId block) {
    code_.clear();
    depth_ = depthOf(RegionId{indexOf(block)});
    if (unoptimised_ && block == ir::kEntry) {
      source_ = function_.blocks[block].code.front().source;
      depth_ = 0;
      moveTo(base_, kClassNumber);
      if (!context_.function.isMain) emit(Operation::Store, kReturnAddress, kStack, 0, offsetOf(0));
    }
    for (const Instruction& instruction : function_.blocks[block].code) {
      source_ = instruction.source;
      switch (instruction.operation) {
        case Operation::LoadSlot:
        case Operation::StoreSlot: accessSlot(instruction); break;
        case Operation::LoadVariable:
        case Operation::StoreVariable: accessVariable(instruction); break;
        case Operation::Call:
        case Operation::Dispatch: call(instruction); break;
        case Operation::Return: leave(instruction); break;
        case Operation::CheckHeap:
          emit(Operation::Check, kStack, instruction.a, 0, indexOf(HaltCode::HeapFull));
          makeSureOf(base_ + slots_.stackWordsAt[source_], HaltCode::HeapFull);
          break;
        default: code_.push_back(instruction);
      }
    }
    function_.blocks[block].code = code_;
  }

  const Context& context_;
  const Slots& slots_;
  Function& function_;
  bool unoptimised_;
  Word base_;  // The words of an unoptimised function's variables and return address.
  ir::DisjointSets<RegionId> regions_;
  IdVector<RegionId, Word> depths_;
  bool pushes_ = false;

  Code code_;
  Word depth_ = 0;
  ValueId source_ = ir::kNoValue;
};

}  // namespace

bool frameFits(const Context& context, const Slots& slots) {
  bool fits = slots.stackWords <= layout::kRedZone;
  forEachCoveredCall(context, slots, [&](ir::Range depths) { fits = fits && !depths.empty(); });
  return fits;
}

Word frameWordsOf(const Context& context, const Slots& slots) {
  Word words = 0;
  forEachCoveredCall(context, slots, [&](ir::Range depths) { words = std::max(words, depths.low); });
  return words;
}

bool layOutFrame(const Context& context, const Slots& slots, Function& function) {
  return FrameBuilder(context, slots, function).run();
}

}  // namespace djc::machine
