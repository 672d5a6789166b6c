// Each command reads memory afresh, so the views are right after any move, backwards too.
#include "debugger/object_debugger.h"

#include <fmt/format.h>

#include <algorithm>

#include "debugger/backtrace.h"
#include "support/diagnostics.h"
#include "support/numbers.h"

namespace djc {
namespace {

using dism::CommandError;
using dism::Word;

// Removes the first name and its dot from the path.
std::string_view takeName(std::string_view& path) {
  const std::string_view name = path.substr(0, path.find('.'));
  path.remove_prefix(std::min(name.size() + 1, path.size()));
  return name;
}

}  // namespace

ObjectDebugger::ObjectDebugger(const dism::Listing& listing, dism::Terminal& terminal, const dism::RunOptions& options,
                               std::vector<dism::Link> links, const SymbolTables& symbols,
                               std::unique_ptr<Layout> layout)
    : Debugger(listing, terminal, options, std::move(links)), symbols_(symbols), layout_(std::move(layout)) {
  using enum Command::Repeat;
  add({"backtrace", "bt,where", "[COUNT]", "List the calls in progress, innermost first", Never,
       [this](std::string_view count) { showBacktrace(count); }});
  add({"frame", "f", "[NUMBER]", "Choose the call whose variables are shown", Never, [this](std::string_view number) {
         if (!number.empty() && !toNumber<dism::Word>(number)) throw CommandError("Usage: frame [NUMBER]");
         select(toNumber<dism::Word>(number).value_or(selected_));
       }});
  add({"up", "", "[COUNT]", "Choose the caller", Again,
       [this](std::string_view count) { select(static_cast<std::int64_t>(selected_) + countIn(count, 1)); }});
  add({"down", "", "[COUNT]", "Choose the callee", Again,
       [this](std::string_view count) { select(static_cast<std::int64_t>(selected_) - countIn(count, 1)); }});
  add({"info locals", "i l,info args", "",
       "Show `this`, the parameters and the locals; a VALUE may name them, as in a.b.c", Never,
       [this](auto) { showLocals(); }});
  add({"info heap", "", "[COUNT]", "Show the statics and the objects, word by word", Never,
       [this](std::string_view count) {
         const MemoryView memory = view();
         if (!memory.heap().problem.empty()) out().print("!! {}\n", memory.heap().problem);
         showRegions(memory, memory.heapRegions(), count);
       }});
  add({"info stack", "", "[COUNT]", "Show the frames, word by word", Never, [this](std::string_view count) {
         const MemoryView memory = view();
         showRegions(memory, memory.stackRegions(), count);
       }});
}

std::string ObjectDebugger::placeOf(Word pc) const {
  return pc < listing().size() ? Debugger::describeCode(pc) : "an address outside the program !!";
}

void ObjectDebugger::showPosition() {
  selectInnermost();
  Debugger::showPosition();
}

std::string ObjectDebugger::describe(const MemoryView& memory, const Frame& frame) const {
  return memory.describe(frame) + (frame.pc ? " at " + placeOf(*frame.pc) : "");
}

const Frame& ObjectDebugger::selectedFrame(const MemoryView& memory) const {
  if (selected_ >= memory.frames().size()) throw CommandError("No method is running.");
  return memory.frames()[selected_];
}

void ObjectDebugger::showBacktrace(std::string_view count) {
  const MemoryView memory = view();
  selectedFrame(memory);
  const std::size_t shown = std::min<std::size_t>(countIn(count, UINT32_MAX), memory.frames().size());
  std::vector<std::string> lines;
  for (const Frame& frame : std::span(memory.frames()).first(shown)) {
    lines.push_back(describe(memory, frame));
    if (!count.empty()) out().print("#{:<5} {}\n", lines.size() - 1, lines.back());
  }
  if (count.empty()) out().write(formatBacktrace(lines));
}

void ObjectDebugger::select(std::int64_t number) {
  const MemoryView memory = view();
  if (number < 0 || number >= std::ssize(memory.frames())) {
    throw CommandError(fmt::format("There is no frame {}.", number));
  }
  selected_ = static_cast<std::size_t>(number);
  const Frame& frame = selectedFrame(memory);
  out().print("#{:<5} {}\n", selected_, describe(memory, frame));
  if (frame.pc) showCodeAt(*frame.pc);
}

void ObjectDebugger::showLocals() {
  const MemoryView memory = view();
  const Frame& frame = selectedFrame(memory);
  if (!frame.method) throw CommandError(memory.describe(frame));
  if (!frame.isReady) throw CommandError("This call has not set up its frame yet.");
  if (std::ranges::none_of(frame.slots, [](const Slot& slot) { return slot.type.has_value(); })) {
    out().write("No locals.\n");
  }
  for (const Slot& slot : frame.slots) {
    if (slot.type) out().print("{}\n", memory.describe(slot));
  }
}

// One wrong pointer can make a raw region of nearly all memory, so a long run of equal words is folded.
void ObjectDebugger::showSlots(const MemoryView& memory, std::span<const Slot> slots) {
  constexpr std::size_t kShortestFolded = 8;
  while (!slots.empty()) {
    const std::string text = memory.describe(slots.front());
    const auto differs = [&](const Slot& slot) { return memory.describe(slot) != text; };
    const auto run = static_cast<std::size_t>(std::ranges::find_if(slots, differs) - slots.begin());
    const bool isFolded = run >= kShortestFolded;
    out().print("{:>7}  {}\n", slots.front().address, text);
    if (isFolded) out().print("{:>7}  the same, as far as {}\n", "...", slots[run - 1].address);
    slots = slots.subspan(isFolded ? run : 1);
  }
}

void ObjectDebugger::showRegions(const MemoryView& memory, const std::vector<Region>& regions, std::string_view count) {
  constexpr Word kUsualCount = 50;
  const std::size_t shown = std::min<std::size_t>(countIn(count, kUsualCount), regions.size());
  if (regions.empty()) out().write("It is empty.\n");
  for (const Region& region : std::span(regions).first(shown)) {
    out().print("{}\n", region.title);
    showSlots(memory, region.slots);
  }
  if (shown < regions.size()) {
    out().print("... and {} more; give a larger COUNT to see them.\n", regions.size() - shown);
  }
}

std::vector<std::string> ObjectDebugger::labelMemory(Word first, Word count) const {
  std::vector<std::string> labels(count);
  const MemoryView memory = view();
  for (const std::vector<Region>& regions : {memory.heapRegions(), memory.stackRegions()}) {
    for (const Region& region : regions) {
      for (const Slot& slot : region.slots) {
        if (slot.address - first < count) labels[slot.address - first] = region.title + ": " + memory.describe(slot);
      }
    }
  }
  return labels;
}

std::optional<Slot> ObjectDebugger::findVariable(const MemoryView& memory, std::string_view name) const {
  if (selected_ >= memory.frames().size()) return std::nullopt;
  const std::vector<Slot>& slots = selectedFrame(memory).slots;
  if (const auto local = std::ranges::find(slots, name, &Slot::name); local != slots.end()) return *local;
  const auto self = std::ranges::find(slots, "this", &Slot::name);
  if (self == slots.end() || memory.findField(self->type->classId, name) == nullptr) return std::nullopt;
  return findMember(memory, *self, "this", name);
}

// The object's own class is searched, not only the holder's type, since DJ has no cast to reach the other fields.
Slot ObjectDebugger::findMember(const MemoryView& memory, const Slot& holder, std::string_view path,
                                std::string_view name) const {
  if (!holder.type->isReference()) throw CommandError(fmt::format("{} is not an object.", quote(path)));
  const Word object = machine().memory[holder.address];
  const std::optional<ClassId> actual = classAt(memory.heap(), object);
  const ClassId searched = actual.value_or(holder.type->classId);
  const FieldInfo* field = memory.findField(searched, name);
  if (field == nullptr) {
    throw CommandError(fmt::format("Class {} has no field {}.", symbols_.classes[searched].name, quote(name)));
  }
  if (!field->isStatic && !actual) {
    throw CommandError(fmt::format("{} is {}.", quote(path), memory.format(object, holder.type)));
  }
  return memory.slotOf(*field, object);
}

std::optional<Slot> ObjectDebugger::findStatic(const MemoryView& memory, std::string_view className,
                                               std::string_view name) const {
  for (const ClassId id : symbols_.classes.ids()) {
    if (symbols_.classes[id].name != className) continue;
    const FieldInfo* field = memory.findField(id, name);
    if (field != nullptr && field->isStatic) return memory.slotOf(*field, 0);
    throw CommandError(fmt::format("Class {} has no static field {}.", className, quote(name)));
  }
  return std::nullopt;
}

dism::Value ObjectDebugger::valueIn(const MemoryView& memory, const Slot& slot) const {
  dism::Value value = valueAt(slot.address, machine());
  value.format = [this, type = slot.type](Word word) { return view().format(word, type); };
  if (const auto classId = classAt(memory.heap(), value.word); classId && slot.type->isReference()) {
    for (const Slot& field : memory.fieldsOf(value.word, *classId)) {
      value.details += (value.details.empty() ? "" : ", ") + memory.describe(field);
    }
    value.details = " {" + value.details + "}";
  }
  return value;
}

std::optional<dism::Value> ObjectDebugger::resolvePath(std::string_view path) const {
  if (path == "null" || path == "false") return dism::Value{0};
  if (path == "true") return dism::Value{1};
  const MemoryView memory = view();
  std::string_view rest = path;
  const std::string_view first = takeName(rest);
  std::optional<Slot> slot = findVariable(memory, first);
  if (!slot && !rest.empty()) slot = findStatic(memory, first, takeName(rest));
  if (!slot) return std::nullopt;
  dism::Value value = valueIn(memory, *slot);
  while (!rest.empty()) {
    const std::string_view holder = path.substr(0, path.size() - rest.size() - 1);
    slot = findMember(memory, *slot, holder, takeName(rest));
    value = valueIn(memory, *slot);
  }
  if (selected_ < memory.frames().size()) {
    const Frame& frame = selectedFrame(memory);
    if (std::ranges::count(frame.slots, slot->address, &Slot::address) > 0) value.depth = frame.depth;
  }
  return value;
}

}  // namespace djc
