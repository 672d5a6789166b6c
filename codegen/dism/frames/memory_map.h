// Where everything lives in the machine's 65,536 words.
//
//   0: null | 1: the heap's end | static fields | static objects | heap -> ... <- stack | fixed slots | scratch
//
// A program that fits in 99% of memory under the course's layout must run. Our objects and frames are never larger
// than the course's, so all that is set aside here has to fit in the other 655 words.
#pragma once

#include "codegen/dism/machine.h"
#include "codegen/ir/call_graph.h"

namespace djc::machine {

// Two words for parallel moves that run out of registers.
constexpr Word kScratchAddress = dism::kMemorySize - 2;
// Below them come arguments that do not fit in registers, and then slots for values that no recursion can overwrite.
constexpr Word kFixedWords = 256;
constexpr Word fixedAddress(Word index) { return kScratchAddress - 1 - index; }

// The first value of the stack pointer.
constexpr Word kStackStart = kScratchAddress - kFixedWords - layout::kRedZone;

// `this` and an accumulator are arguments too.
static_assert(kParameterLimit + 2 - kArgumentRegisters <= kFixedWords);

class MemoryMap {
 public:
  MemoryMap(const ir::Module& module, const ir::CallGraph& graph, bool everywhereUsesStack);

  bool hasHeader(ClassId id) const { return hasHeader_[roots_[id]]; }
  Word sizeOf(ClassId id) const;
  // From the object's address; a static field's object is null.
  Word offsetOf(FieldId id) const;

  bool hasStack = false;
  bool hasHeap = false;
  Word argumentWords = 0;

 private:
  void findRoots(const ir::Hierarchy& hierarchy);

  const SymbolTables& symbols_;
  IdVector<ClassId, ClassId> roots_;  // Each class's ancestor just below Object.
  IdVector<ClassId, bool> hasHeader_;
};

}  // namespace djc::machine
