// Where everything lives in the machine's 65,536 words.
//
//   0: null | 1: the heap's end | static fields | static objects | heap -> ... <- stack | fixed slots | scratch
//
// A program that fits in 99% of memory under the course's layout must run. Our objects and frames are never larger
// than the course's, so all that is set aside here has to fit in the other 655 words.
#pragma once

#include <optional>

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

  bool hasHeader(ClassId id) const { return headers_[roots_[id]].kind != Header::Kind::None; }
  // Whether the headers that a dispatch of this method reads hold the address to jump to, and not a class number.
  bool dispatchesDirectly(MethodId method) const { return holdsAddress(*symbols_.methods[method].owner); }
  bool holdsAddress(ClassId id) const { return headers_[roots_[id]].kind == Header::Kind::MethodAddress; }
  bool anyHoldsAddress() const;
  // For a class whose header holds an address: the method there. Nothing if the class does not have that method.
  std::optional<MethodId> methodInHeader(ClassId id) const;

  Word sizeOf(ClassId id) const;
  // From the object's address; a static field's object is null.
  Word offsetOf(FieldId id) const;

  bool hasStack = false;
  bool hasHeap = false;
  Word argumentWords = 0;

 private:
  // What the objects in one part of the hierarchy begin with.
  struct Header {
    enum class Kind : std::uint8_t { None, MethodAddress, ClassNumber };
    Kind kind = Kind::None;
    MethodId family{};  // For MethodAddress.
  };

  void findRoots();
  void noteHeaderUses(const ir::Function& function, const ir::Instruction& user);
  void needClassNumber(ClassId id) { headers_[roots_[id]].kind = Header::Kind::ClassNumber; }
  void needMethod(MethodId method);

  const SymbolTables& symbols_;
  const ir::Hierarchy& hierarchy_;
  IdVector<ClassId, ClassId> roots_;   // Each class's ancestor just below Object.
  IdVector<ClassId, Header> headers_;  // By root.
};

}  // namespace djc::machine
