// How a DJ program's values lie in the machine's memory. The debugger knows djc's own layout at -O0, and the course's.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "debugger/subject.h"
#include "runtime/engines/machine.h"

namespace djc {

// One word of memory, and what it should hold.
struct Slot {
  dism::Word address = 0;
  std::string name;          // In parentheses if it is no variable or field.
  std::optional<Type> type;  // Only for a variable or field.
};

struct Frame {
  std::optional<MethodId> method;  // None for a stretch of the stack that does not fit the layout.
  std::string problem;             // Why not.
  std::optional<dism::Word> pc;    // The instruction at which it stands.
  bool isReady = true;             // Its slots have been filled.
  std::size_t depth = 0;           // As dism::Breakpoint::depth.
  std::vector<Slot> slots;
};

struct HeapItem {
  dism::Word address = 0;
  std::optional<ClassId> classId;  // None for a word that does not fit the layout.
};

struct Heap {
  std::vector<HeapItem> items;  // In order of address.
  std::string problem;          // With the heap as a whole, if there is one.
};

class Layout {
 public:
  virtual ~Layout() = default;

  virtual dism::Word addressOfStatic(std::uint32_t slot) const = 0;
  virtual dism::Word addressOfField(dism::Word object, std::uint32_t slot) const = 0;
  // Every word of each object and frame is inside memory, whatever the machine holds.
  virtual Heap readHeap(const dism::Machine& machine) const = 0;
  // Innermost first.
  virtual std::vector<Frame> readStack(const dism::Machine& machine, std::span<const dism::Word> calls,
                                       const Heap& heap) const = 0;
};

std::unique_ptr<Layout> ownLayout(const Subject& subject);
std::unique_ptr<Layout> courseLayout(const SymbolTables& symbols);

// The class of the object at exactly this address.
std::optional<ClassId> classAt(const Heap& heap, dism::Word address);

}  // namespace djc
