// How a DJ program's values lie in the machine's memory. The debugger knows djc's own layout at -O0, and the course's.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "debugger/subject.h"
#include "debugger/values/value.h"
#include "runtime/engines/machine.h"

namespace djc::debugger {

// One word of memory, and what it should hold.
struct Slot {
  Word address = 0;
  std::string name;          // In parentheses if it is no variable or field.
  std::optional<Type> type;  // Only for a variable or field.
};

// A call in progress: as much as is needed to find its variables.
struct Activation {
  MethodId method{};
  Word base = 0;                  // The stack pointer or frame pointer that its variables are found from.
  std::size_t depth = 0;          // As Value::depth.
  bool savesCallerFirst = false;  // Some of the course's compilers push the caller's FP before the locals, not after.
};

struct Frame {
  std::optional<Activation> call;  // None for a stretch of the stack that does not fit the layout.
  std::string problem;             // Why it does not fit, or what else is wrong with the call.
  std::optional<Word> pc;          // The instruction at which it stands.
  bool isReady = true;             // Its slots have been filled.
  bool isPresumed = false;         // The method is the one that should be running; whose code this is, is not known.
  std::vector<Slot> slots;
};

struct HeapItem {
  Word address = 0;
  std::optional<ClassId> classId;  // None for a word that does not fit the layout.
};

struct Heap {
  std::vector<HeapItem> items;  // In order of address.
  std::string problem;          // With the heap as a whole, if there is one.
};

class Layout {
 public:
  virtual ~Layout() = default;

  virtual Word addressOfStatic(std::uint32_t slot) const = 0;
  virtual Word addressOfField(Word object, std::uint32_t slot) const = 0;
  virtual Word addressOfThis(const Activation& call) const = 0;
  virtual Word addressOfVariable(const Activation& call, VariableId variable) const = 0;

  // The class that the word at this address names, if it is taken for an object's header.
  virtual std::optional<ClassId> classInHeader(const dism::Machine& machine, Word address) const = 0;
  // A quick way to the first of `readStack`'s frames, which checks less. Its depth is not filled in.
  virtual std::optional<Activation> innermostCall(const dism::Machine& machine, std::span<const Word> calls) const = 0;
  // What a method gave back, when it has just returned from the instruction `pc` of its code.
  virtual Word resultOfCall(const dism::Machine& machine, Word pc) const = 0;

  // Every word of each object and frame is inside memory, whatever the machine holds.
  virtual Heap readHeap(const dism::Machine& machine) const = 0;
  // Innermost first. `calls` is the shadow stack, which is empty for another compiler's code.
  virtual std::vector<Frame> readStack(const dism::Machine& machine, std::span<const Word> calls) const = 0;
};

std::unique_ptr<Layout> ownLayout(const Subject& subject);
std::unique_ptr<Layout> courseLayout(const Subject& subject);

// The class of the object at exactly this address.
std::optional<ClassId> classAt(const Heap& heap, Word address);

inline Word addressOf(const FieldInfo& field, Word object, const Layout& layout) {
  return field.isStatic ? layout.addressOfStatic(field.slot) : layout.addressOfField(object, field.slot);
}

}  // namespace djc::debugger
