// The machine's memory at one moment, read through a layout as objects and frames. It is stale after any move.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "debugger/memory/layout.h"

namespace djc::debugger {

// Words that belong together: the statics, an object or a frame.
struct Region {
  std::string title;
  std::string problem;  // Empty if the words fit the layout.
  std::vector<Slot> slots;
};

// A word of a region.
struct NamedWord {
  std::string owner;  // The region's title, and its problem.
  std::string problem;
  Slot slot;
};

class MemoryView {
 public:
  MemoryView(const SymbolTables& symbols, const Layout& layout, const dism::Machine& machine,
             std::span<const Word> calls);

  const SymbolTables& symbols() const { return symbols_; }
  const Heap& heap() const { return heap_; }
  // Innermost first.
  const std::vector<Frame>& frames() const { return frames_; }

  Value valueIn(const Slot& slot) const;
  // The fields of the object that a value refers to, inherited ones first. Nothing if it refers to none.
  std::optional<std::vector<Slot>> fieldsOf(const Value& value) const;
  // Each is named `Class.field`.
  std::vector<Slot> statics() const;

  // The statics, then each object.
  std::vector<Region> heapRegions() const;
  std::vector<Region> stackRegions() const;
  // The words of all the regions, by address.
  std::map<Word, NamedWord> namedWords() const;

 private:
  std::vector<Slot> fieldsOf(Word object, ClassId classId) const;

  const SymbolTables& symbols_;
  const Layout& layout_;
  const dism::Machine& machine_;
  Heap heap_;
  std::vector<Frame> frames_;
};

}  // namespace djc::debugger
