// A reference is believed only if the walk of the heap found an object of a fitting class at exactly that address.
#include "debugger/memory_view.h"

#include <fmt/format.h>

#include <algorithm>

namespace djc {

using dism::Word;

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
      frames_(layout.readStack(machine, calls, heap_)) {}

std::string MemoryView::format(Word value, std::optional<Type> type) const {
  if (!type || type->kind == Type::Kind::Nat) return std::to_string(value);
  if (type->kind == Type::Kind::Bool) {
    if (value > 1) return fmt::format("{} !! not a bool", value);
    return value == 1 ? "true" : "false";
  }
  if (value == 0) return "null";
  const std::optional<ClassId> actual = classAt(heap_, value);
  if (!actual) return fmt::format("{} !! no object is there", value);
  std::string text = fmt::format("{}@{}", symbols_.classes[*actual].name, value);
  if (symbols_.isSubclass(*actual, type->classId)) return text;
  return fmt::format("{} !! not of class {}", text, symbols_.classes[type->classId].name);
}

std::string MemoryView::describe(const Slot& slot) const {
  return fmt::format("{} = {}", slot.name, format(machine_.memory[slot.address], slot.type));
}

std::string MemoryView::describe(const Frame& frame) const {
  if (!frame.method) return "!! " + frame.problem;
  const MethodInfo& method = symbols_.methods[*frame.method];
  if (!method.owner) return "main";
  std::string arguments = frame.isReady ? "" : "...";
  std::uint32_t wanted = 1 + method.parameterCount;
  for (const Slot& slot : frame.slots) {
    if (!slot.type || wanted == 0) continue;
    arguments += (arguments.empty() ? "" : ", ") + describe(slot);
    --wanted;
  }
  return fmt::format("{}({})", symbols_.fullNameOf(*frame.method), arguments);
}

Slot MemoryView::slotOf(const FieldInfo& field, Word object) const {
  return {field.isStatic ? layout_.addressOfStatic(field.slot) : layout_.addressOfField(object, field.slot), field.name,
          field.type};
}

std::vector<Slot> MemoryView::fieldsOf(Word object, ClassId classId) const {
  std::vector<Slot> slots(symbols_.classes[classId].objectFieldCount);
  for (std::optional<ClassId> owner = classId; owner; owner = symbols_.classes[*owner].superclass) {
    for (const FieldId id : symbols_.classes[*owner].fields) {
      if (const FieldInfo& field = symbols_.fields[id]; !field.isStatic) slots[field.slot] = slotOf(field, object);
    }
  }
  return slots;
}

const FieldInfo* MemoryView::findField(ClassId classId, std::string_view name) const {
  for (std::optional<ClassId> owner = classId; owner; owner = symbols_.classes[*owner].superclass) {
    for (const FieldId id : symbols_.classes[*owner].fields) {
      if (symbols_.fields[id].name == name) return &symbols_.fields[id];
    }
  }
  return nullptr;
}

std::vector<Region> MemoryView::heapRegions() const {
  std::vector<Region> regions;
  for (const FieldInfo& field : symbols_.fields) {
    if (!field.isStatic || layout_.addressOfStatic(field.slot) >= dism::kMemorySize) continue;
    if (regions.empty()) regions.push_back({"statics"});
    regions[0].slots.push_back(
        {layout_.addressOfStatic(field.slot), symbols_.classes[field.owner].name + "." + field.name, field.type});
  }
  const std::string strayTitle = "!! words that are part of no object";
  for (const HeapItem& item : heap_.items) {
    if (!item.classId) {
      if (regions.empty() || regions.back().title != strayTitle) regions.push_back({strayTitle});
      regions.back().slots.push_back({item.address, "(raw)"});
      continue;
    }
    regions.push_back(
        {format(item.address, Type{Type::Kind::Class, *item.classId}), fieldsOf(item.address, *item.classId)});
    regions.back().slots.insert(regions.back().slots.begin(), {item.address, "(class)"});
  }
  return regions;
}

std::vector<Region> MemoryView::stackRegions() const {
  std::vector<Region> regions;
  for (const Frame& frame : frames_) {
    const std::string name = frame.method ? symbols_.fullNameOf(*frame.method) : describe(frame);
    regions.push_back({fmt::format("#{} {}", regions.size(), name), frame.slots});
    std::ranges::sort(regions.back().slots, {}, &Slot::address);
  }
  return regions;
}

}  // namespace djc
