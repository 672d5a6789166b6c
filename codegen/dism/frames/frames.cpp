// Frame layout, with shrink-wrapping (Chow, "Minimizing Register Usage Penalty at Procedure Calls").
//
// A textbook method allocates its frame on entry, by moving the stack pointer, and frees it on return. Here the stack
// pointer has a red zone, of words that may be used without moving it. An optimised frame lies there until a call would
// overwrite it, and is allocated only then. So a path that makes no call pays nothing:
//
//     spill slot(v0), r6                  store [r7 + 95], r6
//                                         r7 = subtract r7, r0        (allocates one word)
//                                         r6 = load [1]               (the heap's end)
//                                 =>      halt 77 if-less r7, r6
//     r1 = call A.f(r1)                   r1 = call A.f(r1)
//     r6 = reload slot(v0)                r6 = load [r7 + 96]
//                                         r7 = add r7, r0
//     return (r1) to r6                   return (r1) to r6
//
// The calls cut the function into regions, each with its own depth: how far the stack pointer has moved down. The
// pointer moves only next to a call or a return, where a register is sure to be free, and stays down between two calls
// that can share a depth.
//
// An unoptimised function allocates its variables from entry to return, as the debugger expects, and its waiting
// operands around each call.
#include "codegen/dism/frames/frames.h"

#include <utility>

#include "codegen/ir/disjoint_sets.h"

namespace djc::machine {
namespace {

enum class RegionId : std::uint32_t {};  // The start of each block, then what follows each call.

// Whether the memory rule needs the call to take stack, even if there is nothing to keep there.
bool mustTakeStack(const Context& context, ValueId call) {
  return context.module.callsGoDeep || context.isRecursive(call);
}

// Whether the frame must be allocated during the call.
bool needsFrame(const Context& context, const Slots& slots, ValueId call) {
  return context.function.unoptimised || mustTakeStack(context, call) ||
         (slots.stackWords > 0 && context.summaryOf(call).usesStack);
}

// An optimised call's frame must hold what is live, and may be no larger than the course's. Each inlined level of a
// recursion also takes a word, so that no recursion goes deeper than memory is large.
ir::Range depthsAllowed(const Context& context, const Slots& slots, ValueId call) {
  const ir::Instruction& instruction = context.function[call];
  const Word fewest = mustTakeStack(context, call) ? instruction.fewestWords : 0;
  return {std::max(slots.stackWordsAt[call], fewest), instruction.courseWords};
}

template <typename Visitor>
void forEachCallWithFrame(const Context& context, const Slots& slots, Visitor visit) {
  context.function.forEachValue([&](ValueId id) {
    if (context.function[id].isCall() && needsFrame(context, slots, id)) visit(depthsAllowed(context, slots, id));
  });
}

class FrameBuilder {
 public:
  FrameBuilder(const Context& context, const Slots& slots, Function& function)
      : context_(context),
        slots_(slots),
        function_(function),
        unoptimised_(context.function.unoptimised),
        variableWords_(unoptimised_ ? context.function.variableCount + 1 : 0),
        regions_(unoptimised_ ? 0 : function.blocks.size() + context.function.values.size()) {}

  bool run() {
    function_.frameSize = variableWords_;
    if (!unoptimised_) chooseDepths();
    for (const BlockId block : function_.order) rewrite(block);
    return movesPointer_;
  }

 private:
  RegionId regionAfter(ValueId call) const { return static_cast<RegionId>(function_.blocks.size() + indexOf(call)); }
  bool isCallWithFrame(const Instruction& instruction) const {
    return instruction.isCall() && needsFrame(context_, slots_, instruction.source);
  }

  ir::Range depthsFor(ValueId call) const {
    if (!unoptimised_) return depthsAllowed(context_, slots_, call);
    return {variableWords_ + slots_.stackWordsAt[call], variableWords_ + slots_.stackWordsAt[call]};
  }

  // A region stays at the depth of a call that leads into it. Calls nearly always agree, as each takes the common depth
  // if it may; where they do not, any one's depth is right, and the others pay for a move.
  void chooseDepths() {
    std::vector<ValueId> calls;
    for (const BlockId block : function_.order) {
      RegionId region{indexOf(block)};
      for (const Instruction& instruction : function_.blocks[block].code) {
        if (!isCallWithFrame(instruction)) continue;
        calls.push_back(instruction.source);
        region = regionAfter(instruction.source);
      }
      for (const BlockId successor : function_.blocks[block].successors) {
        regions_.unite(region, RegionId{indexOf(successor)});
      }
    }
    if (calls.empty()) return;
    const Word needed = frameWordsOf(context_, slots_);
    // A move by 1, or by the pinned size, needs no instruction to put the size in a register.
    const Word common = needed > 1 ? std::max(needed, context_.pins().frameWords) : 1;
    depths_.resize(function_.blocks.size() + context_.function.values.size());
    for (const ValueId call : calls) depths_[regions_.find(regionAfter(call))] = std::min(common, depthsFor(call).high);
    depths_[regions_.find(RegionId{indexOf(ir::kEntry)})] = 0;
  }

  Word depthOf(RegionId region) { return depths_.empty() ? variableWords_ : depths_[regions_.find(region)]; }

  void emit(Operation operation, Register a, Register b, Register c, Word immediate = 0) {
    code_.push_back({.operation = operation, .a = a, .b = b, .c = c, .immediate = immediate, .source = source_});
  }

  // Moves the stack pointer, and may overwrite the `spare` register. Going down checks for the heap.
  void moveTo(Word depth, Register spare, HaltCode failure = HaltCode::StackFull) {
    if (depth == depth_) return;
    const bool down = depth > depth_;
    const Word words = down ? depth - depth_ : depth_ - depth;
    const Register size = registerHolding(words, spare);
    emit(down ? Operation::Subtract : Operation::Add, kStack, kStack, size);
    depth_ = depth;
    if (!down) return;
    movesPointer_ = true;
    Register heapEnd = context_.pins().heapEnd;
    if (heapEnd == kNoRegister) {
      heapEnd = spare;
      loadHeapEnd(spare);
    }
    emit(Operation::Check, kStack, heapEnd, 0, indexOf(failure));
  }

  Register registerHolding(Word words, Register spare) {
    if (words == 1) return kOne;
    if (words == context_.pins().frameWords) return context_.pins().frame;
    emit(Operation::Move, spare, 0, 0, words);
    return spare;
  }

  void loadHeapEnd(Register to) { emit(Operation::Load, to, kOne, 0, fromOne(layout::kHeapPointerAddress)); }

  // A stack probe: checks that a frame of `words` would not meet the heap. Only an unoptimised function's operands can
  // reach past the red zone, and so need one.
  void probe(Word words, HaltCode failure) {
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
    if (slot.onStack && stores) probe(variableWords_ + slot.index + 1, HaltCode::StackFull);
    access.operation = stores ? Operation::Store : Operation::Load;
    access.b = slot.onStack ? kStack : kOne;
    access.immediate = slot.onStack ? offsetOf(variableWords_ + slot.index) : fromOne(fixedAddress(slot.index));
    code_.push_back(access);
  }

  void accessVariable(Instruction access) {
    access.operation = access.is(Operation::StoreVariable) ? Operation::Store : Operation::Load;
    access.b = kStack;
    access.immediate += layout::kThisSlot;
    code_.push_back(access);
  }

  // Fills the registers that a recursion expects to be filled, and returns them.
  RegisterSet prepareRecursion(const Summary& callee) {
    const bool startsStack = !context_.hasStackPointer && callee.needsStackPointer;
    if (startsStack) emit(Operation::Move, kStack, 0, 0, kStackStart);
    if (callee.pins.frame != kNoRegister) emit(Operation::Move, callee.pins.frame, 0, 0, callee.pins.frameWords);
    if (callee.pins.heapEnd != kNoRegister) loadHeapEnd(callee.pins.heapEnd);
    return callee.pins.registers() | (startsStack ? setOf(kStack) : 0);
  }

  void call(Instruction instruction) {
    if (!context_.isRecursive(source_)) instruction.conventionalReads |= prepareRecursion(context_.summaryOf(source_));
    if (!isCallWithFrame(instruction)) return code_.push_back(instruction);
    const ir::Range depths = depthsFor(source_);
    const Word after = depthOf(regionAfter(source_));
    const auto isAllowed = [&](Word depth) { return depths.low <= depth && depth <= depths.high; };
    if (!isAllowed(depth_)) moveTo(isAllowed(after) ? after : depths.low, kReturnAddress);
    instruction.frameDepth = depth_;
    code_.push_back(instruction);
    moveTo(after, kReturnAddress);
  }

  // If the return began a statement, the first instruction of the epilogue now does.
  void leave(const Instruction& instruction) {
    const Role role = instruction.role;
    const std::size_t first = code_.size();
    if (unoptimised_) emit(Operation::Load, kReturnAddress, kStack, 0, offsetOf(0));
    moveTo(0, instruction.a == kClassNumber ? kReturnAddress : kClassNumber);
    code_.push_back(instruction);
    code_.back().role = Role::Plain;
    code_[first].role = role;
  }

  void addPrologue() {
    source_ = function_.blocks[ir::kEntry].code.front().source;
    depth_ = 0;
    moveTo(variableWords_, kClassNumber);
    if (!context_.function.isMain) emit(Operation::Store, kReturnAddress, kStack, 0, offsetOf(0));
  }

  void rewrite(BlockId block) {
    code_.clear();
    depth_ = depthOf(RegionId{indexOf(block)});
    if (unoptimised_ && block == ir::kEntry) addPrologue();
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
          probe(variableWords_ + slots_.stackWordsAt[source_], HaltCode::HeapFull);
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
  Word variableWords_;  // The words of an unoptimised function's variables and return address.
  ir::DisjointSets<RegionId> regions_;
  IdVector<RegionId, Word> depths_;
  bool movesPointer_ = false;

  Code code_;
  Word depth_ = 0;
  ValueId source_ = ir::kNoValue;
};

}  // namespace

bool frameFits(const Context& context, const Slots& slots) {
  bool fits = slots.stackWords <= layout::kRedZone;
  forEachCallWithFrame(context, slots, [&](ir::Range depths) { fits = fits && !depths.empty(); });
  return fits;
}

Word frameWordsOf(const Context& context, const Slots& slots) {
  Word words = 0;
  forEachCallWithFrame(context, slots, [&](ir::Range depths) { words = std::max(words, depths.low); });
  return words;
}

bool layOutFrame(const Context& context, const Slots& slots, Function& function) {
  return FrameBuilder(context, slots, function).run();
}

}  // namespace djc::machine
