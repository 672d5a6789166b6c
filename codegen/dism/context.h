// What the stages of the back end know about the function in hand, and about those that it calls.
#pragma once

#include "codegen/dism/frames/memory_map.h"
#include "codegen/dism/registers/webs.h"

namespace djc::machine {

// Registers that a recursion has no other use for, and so keeps these in for moving and checking the stack pointer.
// A call from outside fills them.
struct Pins {
  Register frame = kNoRegister;  // Holds `frameWords`.
  Word frameWords = 0;
  Register heapEnd = kNoRegister;

  RegisterSet registers() const { return setOf(frame) | setOf(heapEnd); }
};

// What a call to any method of one component of the call graph may do. Callees are compiled first, so callers know it.
struct Summary {
  RegisterSet overwrites = 0;
  bool needsStackPointer = false;
  bool pushes = false;
  bool allocates = false;
  Word fixedWords = 0;  // It may overwrite fixedAddress(n) for any n below this.
  Pins pins;            // Its own, which include() leaves alone.

  void include(const Summary& other) {
    overwrites |= other.overwrites;
    needsStackPointer |= other.needsStackPointer;
    pushes |= other.pushes;
    allocates |= other.allocates;
    fixedWords = std::max(fixedWords, other.fixedWords);
  }
};

struct Context {
  const ir::Function& function;
  const ir::Flow& flow;
  const ir::Frequencies& frequencies;
  const Liveness& liveness;
  const Webs& webs;
  const ir::CallGraph& graph;
  const IdVector<ir::ComponentId, Summary>& summaries;
  const MemoryMap& memory;
  // Without it, the function runs only while the stack is empty, and has one more register to allocate.
  bool hasStackPointer;

  const Summary& summaryOf(ValueId call) const { return summaries[graph.calledBy(function[call])]; }
  const Pins& pins() const { return summaries[graph.componentOf(function.method)].pins; }
  bool isRecursive(ValueId call) const { return graph.calledBy(function[call]) == graph.componentOf(function.method); }

  // An unoptimised function leaves kReturnAddress free, for moving the stack pointer anywhere.
  RegisterSet allocatable() const {
    return static_cast<RegisterSet>(
        ~(setOf(kOne) | (hasStackPointer ? setOf(kStack) : 0) | (function.unoptimised ? setOf(kReturnAddress) : 0)));
  }
};

}  // namespace djc::machine
