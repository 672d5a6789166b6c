// djc's layout at -O0, as codegen/debug_info.h describes it. The frames come from the shadow stack of calls, so they
// are right at every instruction, in the middle of a prologue too.
#include <algorithm>

#include "debugger/layout.h"

namespace djc {
namespace {

using dism::Word;

class OwnLayout final : public Layout {
 public:
  explicit OwnLayout(const Subject& subject) : subject_(subject), classByHeader_(subject.symbols.classes.size()) {
    for (const ClassId id : subject.symbols.classes.ids()) classByHeader_[subject.symbols.classes[id].preorder] = id;
  }

  Word addressOfStatic(std::uint32_t slot) const override { return layout::kFirstStaticAddress + slot; }
  Word addressOfField(Word object, std::uint32_t slot) const override { return object + 1 + slot; }

  Heap readHeap(const dism::Machine& machine) const override {
    Heap heap;
    const Word end = std::min(machine.memory[layout::kHeapPointerAddress], dism::kMemorySize);
    for (Word address = addressOfStatic(subject_.symbols.staticCount); address < end; ++address) {
      const Word header = machine.memory[address];
      heap.items.push_back({address});
      if (header >= classByHeader_.size()) continue;
      const Word last = address + subject_.symbols.classes[classByHeader_[header]].objectFieldCount;
      if (last >= end) continue;
      heap.items.back().classId = classByHeader_[header];
      address = last;
    }
    return heap;
  }

  std::vector<Frame> readStack(const dism::Machine& machine, std::span<const Word> calls,
                               const Heap& /*heap*/) const override {
    std::vector<Frame> frames;
    std::int64_t entryPointer = subject_.compiled.debug.stackStart;
    for (std::size_t depth = 0; depth <= calls.size(); ++depth) {
      const Word pc = depth < calls.size() ? calls[depth] : machine.pc;
      const MethodCode* code = subject_.methodAt(pc);
      if (code == nullptr) continue;
      Frame& frame = frames.emplace_back(Frame{.method = code->method, .pc = pc, .depth = depth});
      const auto pointer = static_cast<Word>(entryPointer - code->size);
      entryPointer -= depth < calls.size() ? subject_.infoAt(pc).words : code->size;
      frame.isReady = pc >= code->bodyStart && entryPointer >= 0;
      if (frame.isReady) frame.slots = slotsOf(*code, pointer, static_cast<Word>(entryPointer));
    }
    std::ranges::reverse(frames);
    return frames;
  }

 private:
  // The stack pointer is `pointer` in the method's body, and `lowered` during its call.
  std::vector<Slot> slotsOf(const MethodCode& code, Word pointer, Word lowered) const {
    const MethodInfo& method = subject_.symbols.methods[code.method];
    std::vector<Slot> slots;
    if (method.owner) slots.push_back({pointer + layout::kThisSlot, "this", Type{Type::Kind::Class, *method.owner}});
    Word address = pointer + layout::kFirstVariableSlot;
    for (const VariableInfo& variable : method.variables) slots.push_back({address++, variable.name, variable.type});
    if (method.owner) slots.push_back({address, "(return address)"});
    for (Word operand = lowered; operand < pointer; ++operand) {
      slots.push_back({operand + layout::kThisSlot, "(operand)"});
    }
    return slots;
  }

  Subject subject_;
  std::vector<ClassId> classByHeader_;
};

}  // namespace

std::unique_ptr<Layout> ownLayout(const Subject& subject) { return std::make_unique<OwnLayout>(subject); }

}  // namespace djc
