// djc's layout at -O0, as codegen/debug_info.h describes it. The frames come from the shadow stack of calls, so they
// are right at every instruction, in the middle of a prologue too.
#include <algorithm>

#include "debugger/memory/layout.h"

namespace djc::debugger {
namespace {

class OwnLayout final : public Layout {
 public:
  explicit OwnLayout(const Subject& subject) : subject_(subject), classByHeader_(subject.symbols.classes.size()) {
    for (const ClassId id : subject.symbols.classes.ids()) classByHeader_[subject.symbols.classes[id].preorder] = id;
  }

  Word addressOfStatic(std::uint32_t slot) const override { return layout::kFirstStaticAddress + slot; }
  Word addressOfField(Word object, std::uint32_t slot) const override { return object + 1 + slot; }
  Word addressOfThis(const Activation& call) const override { return call.base + layout::kThisSlot; }
  Word addressOfVariable(const Activation& call, VariableId variable) const override {
    return call.base + layout::kFirstVariableSlot + indexOf(variable);
  }

  std::optional<ClassId> classInHeader(const dism::Machine& machine, Word address) const override {
    if (address == 0 || address >= dism::kMemorySize || machine.memory[address] >= classByHeader_.size()) {
      return std::nullopt;
    }
    return classByHeader_[machine.memory[address]];
  }

  std::optional<Activation> innermostCall(const dism::Machine& machine, std::span<const Word> calls) const override {
    const MethodCode* code = subject_.methodAt(machine.pc);
    if (code == nullptr || machine.pc < code->bodyStart) return std::nullopt;
    if (subject_.infoAt(machine.pc).role == Role::Statement)
      return Activation{code->method, machine.registers[layout::kStackRegister]};
    // Elsewhere the stack pointer may have been lowered for a call.
    Word base = subject_.compiled.debug.stackStart - code->size;
    for (const Word call : calls) base -= subject_.infoAt(call).words;
    return Activation{code->method, base};
  }

  Word resultOfCall(const dism::Machine& machine, Word pc) const override {
    return machine.registers[subject_.methodAt(pc)->resultRegister];
  }

  Heap readHeap(const dism::Machine& machine) const override {
    Heap heap;
    const Word end = std::min(machine.memory[layout::kHeapPointerAddress], dism::kMemorySize);
    for (Word address = addressOfStatic(subject_.symbols.staticCount); address < end; ++address) {
      heap.items.push_back({address});
      const std::optional<ClassId> classId = classInHeader(machine, address);
      if (!classId) continue;
      const Word last = address + subject_.symbols.classes[*classId].objectFieldCount;
      if (last >= end) continue;
      heap.items.back().classId = classId;
      address = last;
    }
    return heap;
  }

  std::vector<Frame> readStack(const dism::Machine& machine, std::span<const Word> calls) const override {
    std::vector<Frame> frames;
    std::int64_t entryPointer = subject_.compiled.debug.stackStart;
    for (std::size_t depth = 0; depth <= calls.size(); ++depth) {
      const Word pc = depth < calls.size() ? calls[depth] : machine.pc;
      const MethodCode* code = subject_.methodAt(pc);
      if (code == nullptr) continue;
      const Activation call{code->method, static_cast<Word>(entryPointer - code->size), depth};
      Frame& frame = frames.emplace_back(Frame{.call = call, .pc = pc});
      entryPointer -= depth < calls.size() ? subject_.infoAt(pc).words : code->size;
      frame.isReady = pc >= code->bodyStart && entryPointer >= 0;
      if (frame.isReady) frame.slots = slotsOf(call, static_cast<Word>(entryPointer));
    }
    std::ranges::reverse(frames);
    return frames;
  }

 private:
  // The stack pointer is `call.base` in the method's body, and `lowered` during the call that it makes.
  std::vector<Slot> slotsOf(const Activation& call, Word lowered) const {
    const MethodInfo& method = subject_.symbols.methods[call.method];
    std::vector<Slot> slots;
    if (method.owner) slots.push_back({addressOfThis(call), "this", Type{Type::Kind::Class, *method.owner}});
    for (const VariableId id : method.variables.ids()) {
      slots.push_back({addressOfVariable(call, id), method.variables[id].name, method.variables[id].type});
    }
    if (method.owner) slots.push_back({slots.back().address + 1, "(return address)"});
    for (Word operand = lowered; operand < call.base; ++operand) {
      slots.push_back({operand + layout::kThisSlot, "(operand)"});
    }
    return slots;
  }

  Subject subject_;
  std::vector<ClassId> classByHeader_;
};

}  // namespace

std::unique_ptr<Layout> ownLayout(const Subject& subject) { return std::make_unique<OwnLayout>(subject); }

}  // namespace djc::debugger
