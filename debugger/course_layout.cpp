// The layout that compilers written in the course follow (docs/dism.md). The program is a student's, and probably
// wrong, so nothing here trusts what memory holds: what does not fit is given back raw, with the reason.
#include <fmt/format.h>

#include <algorithm>

#include "debugger/layout.h"

namespace djc {
namespace {

using dism::Word;

constexpr Word kHeapRegister = 5;
constexpr Word kStackRegister = 6;
constexpr Word kFrameRegister = 7;
constexpr Word kTop = dism::kMemorySize - 1;

// From the frame pointer downward. The variables follow, and then the caller's frame pointer.
constexpr Word kReceiverOffset = 1;
constexpr Word kClassOffset = 2;
constexpr Word kMethodOffset = 3;
constexpr Word kVariablesOffset = 4;

class StackReader {
 public:
  StackReader(const SymbolTables& symbols, const dism::Machine& machine, const Heap& heap)
      : symbols_(symbols),
        machine_(machine),
        heap_(heap),
        unclaimed_(std::min(machine.registers[kStackRegister], kTop) + 1) {}

  std::vector<Frame> read() {
    std::optional<Word> pc = machine_.pc;
    for (Word pointer = machine_.registers[kFrameRegister]; pointer != kTop || hasCallAtTop();) {
      Frame frame = callAt(pointer);
      if (!frame.method) {
        claimUpTo(mainEnd(), frame, "(raw)");
        frames_.push_back(std::move(frame));
        pc.reset();
        break;
      }
      frame.pc = pc;
      pc = machine_.memory[pointer] - 1;
      const Word end = frame.slots.back().address;
      claimUpTo(end, frame, "(operand)");
      frames_.push_back(std::move(frame));
      unclaimed_ = pointer + 1;
      if (pointer == kTop) break;
      pointer = machine_.memory[end];
    }
    Frame main{.method = symbols_.main(), .pc = pc};
    addVariables(main, kTop);
    claimUpTo(mainEnd(), main, "(operand)");
    frames_.push_back(std::move(main));
    return std::move(frames_);
  }

 private:
  // The lowest address of the locals of `main`.
  Word mainEnd() const {
    return dism::kMemorySize - std::min<Word>(symbols_.methods[symbols_.main()].variables.size(), dism::kMemorySize);
  }

  // If `main` has no locals, the frame of its callee begins at the same address as its own.
  bool hasCallAtTop() const {
    if (mainEnd() <= kTop) return false;
    const Frame frame = callAt(kTop);
    return frame.method && frame.slots.back().address >= unclaimed_;
  }

  // Adds the words from `end - 1` down to the last frame read, or to the stack pointer.
  void claimUpTo(Word end, Frame& frame, const char* name) {
    for (Word address = end; address > unclaimed_; --address) frame.slots.push_back({address - 1, name});
    unclaimed_ = std::max(unclaimed_, end);
  }

  void addVariables(Frame& frame, Word first) const {
    for (const VariableInfo& variable : symbols_.methods[*frame.method].variables) {
      if (first < dism::kMemorySize) frame.slots.push_back({first--, variable.name, variable.type});
    }
  }

  // The frame names the method of the receiver's static type, but it is the override that runs.
  MethodId dispatch(MethodId named, Word receiver) const {
    std::optional<ClassId> owner = classAt(heap_, receiver);
    if (!owner || !symbols_.isSubclass(*owner, *symbols_.methods[named].owner)) return named;
    for (; owner; owner = symbols_.classes[*owner].superclass) {
      for (const MethodId method : symbols_.classes[*owner].methods) {
        if (symbols_.methods[method].name == symbols_.methods[named].name) return method;
      }
    }
    return named;
  }

  Frame callAt(Word pointer) const {
    const auto misfit = [pointer](const std::string& reason) {
      return Frame{.problem = fmt::format("the frame at {} {}", pointer, reason)};
    };
    if (pointer > kTop || pointer < kVariablesOffset) return misfit("is outside memory");
    const Word classNumber = machine_.memory[pointer - kClassOffset];
    const Word methodNumber = machine_.memory[pointer - kMethodOffset];
    if (classNumber >= symbols_.classes.size()) {
      return misfit(fmt::format("names class {}, and there is none", classNumber));
    }
    const ClassInfo& named = symbols_.classes[ClassId{classNumber}];
    if (methodNumber >= named.methods.size()) {
      return misfit(fmt::format("names method {} of {}, and there is none", methodNumber, named.name));
    }
    const MethodId id =
        dispatch(MethodId{named.methods.first + methodNumber}, machine_.memory[pointer - kReceiverOffset]);
    const MethodInfo& method = symbols_.methods[id];
    if (pointer - kVariablesOffset < method.variables.size()) return misfit("is outside memory");
    const auto end = static_cast<Word>(pointer - kVariablesOffset - method.variables.size());
    if (const Word caller = machine_.memory[end]; caller > kTop || (caller <= pointer && caller != kTop)) {
      return misfit(fmt::format("should hold the frame pointer of {}'s caller in M[{}], but that is {}",
                                symbols_.fullNameOf(id), end, caller));
    }
    Frame frame{.method = id};
    frame.slots = {{pointer, "(return address)"},
                   {pointer - kReceiverOffset, "this", Type{Type::Kind::Class, *method.owner}},
                   {pointer - kClassOffset, "(static class)"},
                   {pointer - kMethodOffset, "(static method)"}};
    addVariables(frame, pointer - kVariablesOffset);
    frame.slots.push_back({end, "(caller's frame pointer)"});
    return frame;
  }

  const SymbolTables& symbols_;
  const dism::Machine& machine_;
  const Heap& heap_;
  std::vector<Frame> frames_;
  Word unclaimed_;  // The lowest word of the stack that no frame has yet.
};

class CourseLayout final : public Layout {
 public:
  explicit CourseLayout(const SymbolTables& symbols) : symbols_(symbols) {}

  Word addressOfStatic(std::uint32_t slot) const override { return 1 + slot; }
  Word addressOfField(Word object, std::uint32_t slot) const override { return object - 1 - slot; }

  // An object's class is in its highest word, so the heap can only be read from the top down.
  Heap readHeap(const dism::Machine& machine) const override {
    Heap heap;
    const Word begin = addressOfStatic(symbols_.staticCount);
    const Word end = machine.registers[kHeapRegister];
    if (end < begin || end > dism::kMemorySize) {
      heap.problem = fmt::format("the heap begins at {}, so R[5] cannot be {}", begin, end);
      return heap;
    }
    if (const Word stack = machine.registers[kStackRegister]; end - 1 > stack) {
      heap.problem = fmt::format("the heap (R[5] = {}) has run into the stack (R[6] = {})", end, stack);
    }
    for (Word address = end - 1; address >= begin; --address) {
      const Word header = machine.memory[address];
      heap.items.push_back({address});
      if (header >= symbols_.classes.size()) continue;
      const Word fields = symbols_.classes[ClassId{header}].objectFieldCount;
      if (fields > address - begin) continue;
      heap.items.back().classId = ClassId{header};
      address -= fields;
    }
    std::ranges::reverse(heap.items);
    return heap;
  }

  std::vector<Frame> readStack(const dism::Machine& machine, std::span<const Word> /*calls*/,
                               const Heap& heap) const override {
    return StackReader(symbols_, machine, heap).read();
  }

 private:
  const SymbolTables& symbols_;
};

}  // namespace

std::unique_ptr<Layout> courseLayout(const SymbolTables& symbols) { return std::make_unique<CourseLayout>(symbols); }

}  // namespace djc
