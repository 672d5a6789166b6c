// The machine's memory at one moment, read through a layout as objects, frames and typed values.
#pragma once

#include <string>
#include <vector>

#include "debugger/layout.h"

namespace djc {

// Words that belong together: the statics, an object or a frame.
struct Region {
  std::string title;
  std::vector<Slot> slots;
};

class MemoryView {
 public:
  MemoryView(const SymbolTables& symbols, const Layout& layout, const dism::Machine& machine,
             std::span<const dism::Word> calls);

  const Heap& heap() const { return heap_; }
  const std::vector<Frame>& frames() const { return frames_; }

  // "7", "true", "null" or "Node@12". A value that its type cannot have is shown raw, and flagged with `!!`.
  std::string format(dism::Word value, std::optional<Type> type) const;
  // "name = value"
  std::string describe(const Slot& slot) const;
  // "List.add(this = List@2, n = 5)", or a flag and the reason if the frame does not fit the layout.
  std::string describe(const Frame& frame) const;

  // The fields of the object at this address, inherited ones first.
  std::vector<Slot> fieldsOf(dism::Word object, ClassId classId) const;
  // A static field, or else a field of the object.
  Slot slotOf(const FieldInfo& field, dism::Word object) const;
  const FieldInfo* findField(ClassId classId, std::string_view name) const;

  // The statics, then each object.
  std::vector<Region> heapRegions() const;
  std::vector<Region> stackRegions() const;

 private:
  const SymbolTables& symbols_;
  const Layout& layout_;
  const dism::Machine& machine_;
  Heap heap_;
  std::vector<Frame> frames_;
};

}  // namespace djc
