// How much memory a DJ program used, and what filled it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "debugger/subject.h"
#include "runtime/engines/run.h"
#include "runtime/reports/profile.h"

namespace djc {

struct MemoryUse {
  struct Objects {
    std::string className;
    dism::Word count = 0;
    dism::Word words = 0;
  };

  dism::PeakMemory peak;
  std::vector<Objects> objects;  // By class, those with the most words first.
  // Only if the run ended for lack of memory: the words that were in use then. The heap includes the statics.
  dism::Word heap = 0;
  dism::Word stack = 0;
};

bool isOutOfMemory(const dism::Outcome& outcome);

// The peak, from the machine that a run which counted its steps has left. Nothing if the heap may have grown over
// the stack's traces, and then it takes `measureMemory` to find out.
std::optional<dism::PeakMemory> peakMemoryLeftIn(const Subject& subject, const dism::Machine& machine);

// Runs the program again with the numbers that it read.
MemoryUse measureMemory(const Subject& subject, std::span<const dism::Word> numbersRead, dism::RunOptions options);

// For a run that is out of memory: "out of memory in a call, because the heap is full".
std::string explainLackOfMemory(dism::Word haltCode, const MemoryUse& use);
// For the same: the words of the heap and of the stack, and the classes that fill the heap.
std::string reportMemoryInUse(const MemoryUse& use);

}  // namespace djc
