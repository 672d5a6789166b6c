// A reference is believed only if the walk of the heap found an object at exactly that address.
#include "debugger/memory/memory_view.h"

#include <fmt/format.h>

#include <algorithm>

namespace djc::debugger {

std::optional<ClassId> classAt(const Heap& heap, Word address) {
  const auto found = std::ranges::lower_bound(heap.items, address, {}, &HeapItem::address);
  return found != heap.items.end() && found->address == address ? found->classId : std::nullopt;
}

MemoryView::MemoryView(const SymbolTables& symbols, const Layout& layout, const dism::Machine& machine,
                       std::span<const Word> calls)
    : symbols_(symbols),
      layout_(layout),
      machine_(machine),
      heap_(layout.readHeap(machine)),
      frames_(layout.readStack(machine, calls)) {}

Value MemoryView::valueIn(const Slot& slot) const {
  Value value = valueAt(slot.address, machine_);
  value.type = slot.type;
  return value;
}

std::vector<Slot> MemoryView::fieldsOf(Word object, ClassId classId) const {
  std::vector<Slot> slots(symbols_.classes[classId].objectFieldCount);
  for (std::optional<ClassId> owner = classId; owner; owner = symbols_.classes[*owner].superclass) {
    for (const FieldId id : symbols_.classes[*owner].fields) {
      const FieldInfo& field = symbols_.fields[id];
      if (!field.isStatic) slots[field.slot] = {addressOf(field, object, layout_), field.name, field.type};
    }
  }
  return slots;
}

std::optional<std::vector<Slot>> MemoryView::fieldsOf(const Value& value) const {
  const std::optional<ClassId> classId = classAt(heap_, value.word);
  if (!classId || !value.type || !value.type->isReference()) return std::nullopt;
  return fieldsOf(value.word, *classId);
}

std::vector<Slot> MemoryView::statics() const {
  std::vector<Slot> slots;
  for (const FieldInfo& field : symbols_.fields) {
    if (!field.isStatic || layout_.addressOfStatic(field.slot) >= dism::kMemorySize) continue;
    slots.push_back(
        {layout_.addressOfStatic(field.slot), symbols_.classes[field.owner].name + "." + field.name, field.type});
  }
  return slots;
}

std::vector<Region> MemoryView::heapRegions() const {
  std::vector<Region> regions;
  if (symbols_.staticCount > 0) regions.push_back({.title = "statics", .slots = statics()});
  for (const HeapItem& item : heap_.items) {
    if (!item.classId) {
      if (regions.empty() || regions.back().problem.empty())
        regions.push_back({.problem = "words that are part of no object"});
      regions.back().slots.push_back({item.address, "(raw)"});
      continue;
    }
    regions.push_back({.title = fmt::format("{}@{}", symbols_.classes[*item.classId].name, item.address),
                       .slots = fieldsOf(item.address, *item.classId)});
    regions.back().slots.insert(regions.back().slots.begin(), {item.address, "(class)"});
  }
  return regions;
}

std::vector<Region> MemoryView::stackRegions() const {
  std::vector<Region> regions;
  for (const Frame& frame : frames_) {
    const std::string name = frame.call ? " " + symbols_.fullNameOf(frame.call->method) : "";
    regions.push_back({fmt::format("#{}{}", regions.size(), name), frame.problem, frame.slots});
    std::ranges::sort(regions.back().slots, {}, &Slot::address);
  }
  return regions;
}

std::map<Word, NamedWord> MemoryView::namedWords() const {
  std::map<Word, NamedWord> words;
  for (const std::vector<Region>& regions : {heapRegions(), stackRegions()}) {
    for (const Region& region : regions) {
      for (const Slot& slot : region.slots) words[slot.address] = {region.title, region.problem, slot};
    }
  }
  return words;
}

}  // namespace djc::debugger
