// djc's layout at -O0, as codegen/debug_info.h describes it. The frames come from the shadow stack of calls, so they
// are right at every instruction, in the middle of a prologue too.
#include <algorithm>

#include "tools/debugger/layout.h"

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
    Word base = dism::kMemorySize;
    for (std::size_t depth = 0; depth <= calls.size(); ++depth) {
      const Word pc = depth < calls.size() ? calls[depth] : machine.pc;
      const MethodCode* code = subject_.methodAt(pc);
      if (code == nullptr) continue;
      Frame& frame = frames.emplace_back(Frame{.method = code->method, .pc = pc, .depth = depth});
      frame.isReady = pc >= code->bodyStart && code->size <= base;
      if (!frame.isReady) continue;
      base -= code->size;
      for (Word index = 0; index < code->size; ++index) frame.slots.push_back(slotOf(code->method, base, index));
    }
    std::ranges::reverse(frames);
    return frames;
  }

 private:
  Slot slotOf(MethodId id, Word base, Word index) const {
    const MethodInfo& method = subject_.symbols.methods[id];
    if (index == layout::kThisSlot) {
      if (!method.owner) return {base + index, "(unused)"};
      return {base + index, "this", Type{Type::Kind::Class, *method.owner}};
    }
    if (index - layout::kFirstVariableSlot >= method.variables.size()) return {base + index, "(saved)"};
    const VariableInfo& variable = method.variables[VariableId{index - layout::kFirstVariableSlot}];
    return {base + index, variable.name, variable.type};
  }

  Subject subject_;
  std::vector<ClassId> classByHeader_;
};

}  // namespace

std::unique_ptr<Layout> ownLayout(const Subject& subject) { return std::make_unique<OwnLayout>(subject); }

}  // namespace djc
