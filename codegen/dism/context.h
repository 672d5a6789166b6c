// What the machine passes know about the function in hand, and about those that it calls.
#pragma once

#include "codegen/dism/frames/memory_map.h"
#include "codegen/dism/registers/webs.h"

namespace djc::machine {

// Pinned registers. Each call of a recursion moves the stack pointer by the frame's size and compares it with the
// heap's end. If the recursion has registers to spare, those two numbers stay in them, and a call from outside the
// recursion fills them.
struct Pins {
  Register frame = kNoRegister;  // Holds `frameWords`.
  Word frameWords = 0;
  Register heapEnd = kNoRegister;

  RegisterSet registers() const { return setOf(frame) | setOf(heapEnd); }
};

// What a call to any method of one component of the call graph may do. Callees are compiled first, so a caller saves
// only what the call can really overwrite. This is known as interprocedural register allocation.
struct Summary {
  RegisterSet clobbers = 0;
  bool needsStackPointer = false;
  bool usesStack = false;  // It writes below the stack pointer, so its caller's frame must be allocated.
  bool allocates = false;  // It moves the heap's end.
  Word fixedWords = 0;     // It may overwrite fixedAddress(n) for any n below this.
  Pins pins;               // Its own, which include() leaves alone.

  void include(const Summary& other) {
    clobbers |= other.clobbers;
    needsStackPointer |= other.needsStackPointer;
    usesStack |= other.usesStack;
    allocates |= other.allocates;
    fixedWords = std::max(fixedWords, other.fixedWords);
  }
};

struct Context {
  const ir::Module& module;
  const ir::Function& function;
  const ir::Flow& flow;
  const ir::Frequencies& frequencies;
  const Liveness& liveness;
  const Webs& webs;
  const ir::CallGraph& graph;
  const MemoryMap& memory;
  const IdVector<ir::ComponentId, Summary>& summaries;
  // Without it, the function runs only while the stack is empty, and has one more register to allocate.
  bool hasStackPointer;

  const Summary& summaryOf(ValueId call) const { return summaries[graph.calledBy(function[call])]; }
  const Summary& ownSummary() const { return summaries[graph.componentOf(function.method)]; }
  const Pins& pins() const { return ownSummary().pins; }
  bool isRecursive(ValueId call) const { return graph.calledBy(function[call]) == graph.componentOf(function.method); }

  RegisterSet allocatable() const {
    RegisterSet reserved = setOf(kOne) | pins().registers();
    if (hasStackPointer) reserved |= setOf(kStack);
    // An unoptimised function may move the stack pointer anywhere, and needs a free register for that.
    if (function.unoptimised) reserved |= setOf(kReturnAddress);
    return static_cast<RegisterSet>(~reserved);
  }
};

}  // namespace djc::machine
