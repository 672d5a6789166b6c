// Instruction selection, by macro expansion: each IR instruction that DISM lacks becomes a few that it has.
//
// Objects become words of memory here, and a `new` becomes a step of the heap's end and a check that it has not met the
// stack. A fixed address is written as an offset from the constant 1, which register 0 always holds:
//
//     p0 = allocate Pair              p0 = load-word 0 1          (the heap's end is at address 0 + 1)
//                                     v1 = add p0, 2
//                               =>    store-word 0 1, v1
//                                     check-heap v1
//     v2 = load Pair.second p0        v2 = load-word 1 p0
//
// The result is still SSA. Constants stay as operands, for the register allocator to keep or to make again.
#include "codegen/dism/select.h"

#include <utility>

#include "codegen/dism/dispatch.h"

namespace djc::machine {
namespace {

using ir::Kind;
using ir::Opcode;

class Selector {
 public:
  Selector(const ir::Module& module, const MemoryMap& memory, bool hasStackPointer, ir::Function& function)
      : module_(module),
        memory_(memory),
        hasStackPointer_(hasStackPointer),
        function_(function),
        one_(function.constant(1)) {}

  void run() {
    if (memory_.hasStack && memory_.hasHeap) {
      for (const BlockId block : function_.blocks.ids()) addZeroingLoops(block);
    }
    // An unoptimised function keeps its return address in its frame.
    if (!function_.unoptimised && !function_.isMain) {
      returnAddress_ = function_.prepend(ir::kEntry, {.opcode = Opcode::ReturnAddress, .kind = Kind::Number});
    }
    for (const BlockId block : function_.blocks.ids()) {
      block_ = block;
      for (const ValueId id : std::exchange(function_[block].code, {})) select(id);
    }
  }

 private:
  void select(ValueId id) {
    origin_ = function_[id].origin;
    switch (function_[id].opcode) {
      case Opcode::Parameter: return selectParameter(id);
      case Opcode::Allocate: return selectAllocate(id);
      case Opcode::FreeWords: return selectFreeWords(id);
      case Opcode::ClassOf: return selectAccess(id, Opcode::LoadWord, 0);
      case Opcode::Load: return selectAccess(id, Opcode::LoadWord, memory_.offsetOf(function_[id].field()));
      case Opcode::Store: return selectStore(id);
      case Opcode::Dispatch: dropNullCheckBefore(id); [[fallthrough]];
      case Opcode::Call: return selectCall(id);
      case Opcode::Switch: dropNullCheckBefore(id); return keep(id);
      case Opcode::BranchEqual: return selectEqual(id);
      case Opcode::Return:
        if (returnAddress_ != ir::kNoValue) function_[id].operands.add(returnAddress_);
        return keep(id);
      default: return keep(id);
    }
  }

  void keep(ValueId id) { function_[block_].code.add(id); }

  ValueId emit(Opcode opcode, Kind kind, ir::Operands operands, Word immediate = 0) {
    return function_.append(
        block_,
        {.opcode = opcode, .kind = kind, .immediate = immediate, .origin = origin_, .operands = std::move(operands)});
  }

  void turnIntoLoad(ValueId id, Word address) {
    function_[id].opcode = Opcode::LoadWord;
    function_[id].operands = {one_};
    function_[id].immediate = fromOne(address);
    keep(id);
  }

  void selectAccess(ValueId id, Opcode opcode, Word offset) {
    ir::Instruction& access = function_[id];
    access.opcode = opcode;
    access.immediate = offset;
    if (function_.isConstant(access.operands[0])) {
      access.immediate = fromOne(function_[access.operands[0]].immediate + offset);
      access.operands[0] = one_;
    }
    keep(id);
  }

  void selectStore(ValueId id) {
    const ir::Instruction& store = function_[id];
    // Memory starts as zeros. Only the stack can have written to an object's words, and never to a static object's.
    const bool isZeroAlready = !memory_.hasStack || function_.isConstant(store.operands[0]);
    if (store.zeroes && isZeroAlready) return;
    selectAccess(id, Opcode::StoreWord, memory_.offsetOf(store.field()));
  }

  // The arguments that do not fit in registers are passed at fixed addresses.
  void selectParameter(ValueId id) {
    const Word index = function_[id].immediate;
    if (index < kArgumentRegisters) return keep(id);
    turnIntoLoad(id, fixedAddress(index - kArgumentRegisters));
  }

  void selectCall(ValueId id) {
    const auto count = static_cast<Word>(function_[id].arguments().size());
    for (Word index = kArgumentRegisters; index < count; ++index) {
      emit(Opcode::StoreWord, Kind::None, {one_, function_[id].operands[index]},
           fromOne(fixedAddress(index - kArgumentRegisters)));
    }
    if (count > kArgumentRegisters) {
      ir::Operands& operands = function_[id].operands;
      operands[kArgumentRegisters] = operands.back();  // A dispatch keeps its class number.
      operands.truncate(kArgumentRegisters + operands.size() - count);
    }
    keep(id);
  }

  bool mayHaveEntryForNull(const ir::Instruction& choice) const {
    if (choice.is(Opcode::Switch)) {
      return firstEntryOf(runsOfSwitch(module_, choice, function_[block_].successors.size())) == 0;
    }
    const std::span<const ir::Run> runs = module_.hierarchy.runsOf(choice.method());
    return memory_.dispatchesDirectly(choice.method()) || (!isSearched(runs) && firstEntryOf(runs) == 0);
  }

  // Null's class number is the 0 in word 0, and that entry of the table halts the program as the check would.
  void dropNullCheckBefore(ValueId dispatch) {
    if (function_.unoptimised || !mayHaveEntryForNull(function_[dispatch])) return;
    ir::Code& code = function_[block_].code;
    const ValueId number = function_[dispatch].operands.back();
    if (code.size() < 2 || code.back() != number || !function_[number].is(Opcode::LoadWord)) return;
    const ir::Instruction& check = function_[code[code.size() - 2]];
    if (!check.is(Opcode::CheckNull) || check.operands[0] != function_[number].operands[0]) return;
    if (check.origin.span != origin_.span) return;  // The failure must be reported at the right place.
    function_[dispatch].checksNull = true;
    code.truncate(code.size() - 2);
    keep(number);
  }

  // `x == 0` is `x < 1`, which needs no register for the constant.
  void selectEqual(ValueId id) {
    ir::Instruction& branch = function_[id];
    if (function_.isConstant(branch.operands[0], 0)) std::swap(branch.operands[0], branch.operands[1]);
    if (function_.isConstant(branch.operands[1], 0)) {
      branch.opcode = Opcode::BranchLess;
      branch.operands[1] = one_;
    }
    keep(id);
  }

  // It is left as the stack pointer less its operand, or else as its immediate.
  void selectFreeWords(ValueId id) {
    if (!memory_.hasHeap && !hasStackPointer_) {
      function_[id].immediate = kStackStart - std::min(module_.heapStart, kStackStart);
      return keep(id);
    }
    const ValueId heapEnd = emit(Opcode::LoadWord, Kind::Number, {one_}, fromOne(layout::kHeapPointerAddress));
    if (hasStackPointer_) {
      function_[id].operands = {heapEnd};
    } else {
      const ValueId stack = function_.constant(kStackStart);
      function_[id].opcode = Opcode::Subtract;
      function_[id].operands = {stack, heapEnd};
    }
    keep(id);
  }

  void selectAllocate(ValueId object) {
    const ClassId classId{function_[object].immediate};
    const Word size = memory_.sizeOf(classId);
    turnIntoLoad(object, layout::kHeapPointerAddress);
    const ValueId end = emit(Opcode::Add, Kind::Number, {object, function_.constant(size)});
    const ValueId claim = emit(Opcode::StoreWord, Kind::None, {one_, end}, fromOne(layout::kHeapPointerAddress));
    function_[claim].claimedWords = size;
    const ValueId check = emit(Opcode::CheckHeap, Kind::None, {end});
    if (!hasStackPointer_) {
      const ValueId limit = function_.constant(kStackStart);
      function_[check].operands.add(limit);
    }
    if (memory_.hasHeader(classId)) storeHeader(object, classId);
  }

  void storeHeader(ValueId object, ClassId classId) {
    if (!memory_.holdsAddress(classId)) {
      emit(Opcode::StoreWord, Kind::None, {object, function_.constant(module_.symbols.classes[classId].preorder)});
    } else if (const std::optional<MethodId> method = memory_.methodInHeader(classId)) {
      emit(Opcode::StoreWord, Kind::None, {object, emit(Opcode::MethodAddress, Kind::Number, {}, indexOf(*method))});
    }
  }

  // From the end of the block, so that each split moves only the code up to the last one.
  void addZeroingLoops(BlockId block) {
    for (std::uint32_t index = function_[block].code.size(); index-- > 0;) {
      const ValueId object = function_[block].code[index];
      if (!function_[object].is(Opcode::Allocate)) continue;
      const ClassId classId{function_[object].immediate};
      if (module_.symbols.classes[classId].objectFieldCount <= ir::kMostZeroingStores) continue;
      const BlockId rest = function_.splitBlock(block, index + 1);
      addZeroingLoop(object, block, rest);
    }
  }

  // Clears the fields of a large object between the blocks `before` and `after`.
  void addZeroingLoop(ValueId object, BlockId before, BlockId after) {
    const ClassId classId{function_[object].immediate};
    const Word fieldCount = module_.symbols.classes[classId].objectFieldCount;
    const Word headerWords = memory_.sizeOf(classId) - fieldCount;
    origin_ = function_[object].origin;
    block_ = before;
    const ValueId end = emit(Opcode::Add, Kind::Number, {object, function_.constant(fieldCount)});
    const BlockId loop = function_.addBlock();
    function_.appendJump(before, loop, origin_);

    block_ = loop;
    const ValueId cursor = emit(Opcode::Phi, Kind::Number, {object});
    emit(Opcode::StoreWord, Kind::None, {cursor, function_.constant(0)}, headerWords);
    const ValueId next = emit(Opcode::Add, Kind::Number, {cursor, one_});
    function_[cursor].operands.add(next);
    emit(Opcode::BranchLess, Kind::None, {next, end});
    function_.addEdge(loop, loop);
    function_.addEdge(loop, after);
  }

  const ir::Module& module_;
  const MemoryMap& memory_;
  bool hasStackPointer_;
  ir::Function& function_;
  ValueId one_;
  ValueId returnAddress_ = ir::kNoValue;
  BlockId block_ = ir::kEntry;
  Origin origin_;
};

}  // namespace

void selectInstructions(const ir::Module& module, const MemoryMap& memory, bool hasStackPointer,
                        ir::Function& function) {
  Selector(module, memory, hasStackPointer, function).run();
}

// A peephole optimisation, which runs as a pass of its own so that it can be left out:
//
//     if-less 0, v1 -> b1 b2       =>       if-less v1, 1 -> b2 b1
void reverseZeroTests(ir::Function& function, const ir::Flow& flow) {
  const ValueId one = function.constant(1);
  for (const BlockId block : flow.order) {
    ir::Instruction& test = function.terminator(block);
    auto& successors = function[block].successors;
    if (!test.is(Opcode::BranchLess) || !function.isConstant(test.operands[0], 0)) continue;
    // A loop that goes on while `0 < x` would need a jump as well as the reversed test.
    const bool isLoopTest = flow.isHeader(block) || flow.isBackEdge(block, successors[0]);
    if (isLoopTest && flow.leavesLoop(block, successors[1])) continue;
    test.operands = {test.operands[1], one};
    test.likelihood = ir::Likelihood::Unknown;
    std::swap(successors[0], successors[1]);
  }
}

}  // namespace djc::machine
