// Reads memory by the layout of codegen/course/layout.h. The program may be a student's, and wrong, so nothing here
// trusts what memory holds: what does not fit is given back raw, with the reason.
//
// The frames are found by following the frame pointers. A frame's own words say which method should be running, and
// the debug information, where there is any for the address, says whose code really is.
#include <fmt/format.h>

#include <algorithm>

#include "codegen/course/layout.h"
#include "debugger/memory/layout.h"
#include "debugger/memory/members.h"

namespace djc::debugger {
namespace {

constexpr Word kTop = course::kStackStart;

course::FrameShape shapeOf(const Subject& subject, MethodId method) {
  return course::frameOf(subject.symbols.methods[method], subject.compiled.debug.hasParameterLists);
}

Word depthOfCaller(const Subject& subject, const Activation& call) {
  const course::FrameShape shape = shapeOf(subject, call.method);
  return call.savesCallerFirst ? shape.wordsFromCaller() : shape.callerFrameDepth();
}

Word depthOfVariable(const Subject& subject, const Activation& call, VariableId variable) {
  const course::FrameShape shape = shapeOf(subject, call.method);
  const bool isLowered = call.savesCallerFirst && indexOf(variable) >= shape.parameterCount;
  return shape.variableDepth(indexOf(variable)) + (isLowered ? 1 : 0);
}

// The caller's frame lies above this one, or at the very top with it.
bool holdsCaller(const Subject& subject, const dism::Machine& machine, const Activation& call) {
  const Word address = call.base - depthOfCaller(subject, call);
  if (address > kTop) return false;
  return machine.memory[address] == kTop || (machine.memory[address] < kTop && machine.memory[address] > call.base);
}

Activation activationAt(const Subject& subject, const dism::Machine& machine, MethodId method, Word pointer) {
  const Activation usual{method, pointer};
  if (method == subject.symbols.main() || holdsCaller(subject, machine, usual)) return usual;
  const Activation unusual{.method = method, .base = pointer, .savesCallerFirst = true};
  return holdsCaller(subject, machine, unusual) ? unusual : usual;
}

class StackReader {
 public:
  StackReader(const Subject& subject, const dism::Machine& machine, const Layout& layout)
      : subject_(subject),
        symbols_(subject.symbols),
        machine_(machine),
        layout_(layout),
        unclaimed_(std::min(machine.registers[course::kStackRegister], kTop) + 1),
        pc_(machine.pc) {}

  std::vector<Frame> read(std::span<const Word> calls) {
    readUnfinishedCall(calls);
    Word pointer = machine_.registers[course::kFrameRegister];
    while (isCallAt(pointer)) {
      Frame frame = callAt(pointer);
      if (!frame.call) {
        addFrame(std::move(frame), mainEnd(), "(raw)");
        pc_.reset();
        break;
      }
      const Activation call = *frame.call;
      addFrame(std::move(frame), endOf(call), "(operand)");
      pc_ = machine_.memory[pointer - course::kReturnAddressDepth] - 1;
      unclaimed_ = pointer + 1;
      if (pointer == kTop) break;
      pointer = machine_.memory[pointer - depthOfCaller(subject_, call)];
    }
    Frame main{.call = Activation{symbols_.main(), kTop}, .pc = pc_};
    if (pointer != kTop && isInMain() && *pc_ >= codeAtPc()->bodyStart) {
      main.problem = fmt::format("its frame pointer should be {}, but is {}", kTop, pointer);
    }
    addVariables(main);
    addFrame(std::move(main), mainEnd(), "(operand)");
    for (std::size_t index = 0; index < frames_.size(); ++index) {
      if (frames_[index].call) frames_[index].call->depth = std::min(frames_.size() - 1 - index, calls.size());
    }
    return std::move(frames_);
  }

  // For code that is not known.
  std::optional<Activation> presumeInnermostCall() const {
    const Word pointer = machine_.registers[course::kFrameRegister];
    return isCallAt(pointer) ? callAt(pointer).call : Activation{symbols_.main(), kTop};
  }

 private:
  const MethodCode* codeAtPc() const { return pc_ ? subject_.methodAt(*pc_) : nullptr; }

  // In a method's prologue, and at its last jump, the frame pointer is its caller's.
  void readUnfinishedCall(std::span<const Word> calls) {
    const MethodCode* code = codeAtPc();
    if (code == nullptr || code->method == symbols_.main()) return;
    if (*pc_ >= code->bodyStart && subject_.infoAt(*pc_).role != Role::Return) return;
    frames_.push_back({.call = Activation{code->method}, .pc = pc_, .isReady = false});
    pc_ = calls.empty() ? std::nullopt : std::optional(calls.back());
  }

  // The lowest address of a frame.
  Word endOf(const Activation& call) const { return call.base + 1 - shapeOf(subject_, call.method).size(); }

  // The lowest address of the locals of `main`.
  Word mainEnd() const {
    return dism::kMemorySize - std::min(shapeOf(subject_, symbols_.main()).size(), dism::kMemorySize);
  }

  bool isInMain() const { return codeAtPc() != nullptr && codeAtPc()->method == symbols_.main(); }

  // Whether the next frame is a method's. If `main` has no locals, its callee's begins at the same address as its own.
  bool isCallAt(Word pointer) const {
    if (isInMain()) return false;
    if (pointer != kTop) return true;
    if (mainEnd() <= kTop) return false;
    if (codeAtPc() != nullptr) return true;
    const Frame frame = callAt(kTop);
    return frame.call && endOf(*frame.call) >= unclaimed_;
  }

  // The frame also takes the words from `end - 1` down to the last frame read, or to the stack pointer.
  void addFrame(Frame frame, Word end, const char* nameOfRest) {
    for (Word address = end; address > unclaimed_; --address) frame.slots.push_back({address - 1, nameOfRest});
    unclaimed_ = std::max(unclaimed_, end);
    frames_.push_back(std::move(frame));
  }

  void addVariables(Frame& frame) const {
    const MethodInfo& method = symbols_.methods[frame.call->method];
    for (const VariableId id : method.variables.ids()) {
      const Word depth = depthOfVariable(subject_, *frame.call, id);
      if (depth > frame.call->base) return;
      frame.slots.push_back({frame.call->base - depth, method.variables[id].name, method.variables[id].type});
    }
  }

  // The frame names the method of the receiver's static type, but it is the override that should run. If the frame
  // names none, `problem` says why.
  std::optional<MethodId> methodCalledAt(Word pointer, std::string& problem) const {
    const Word classNumber = machine_.memory[pointer - course::kStaticClassDepth];
    const Word methodNumber = machine_.memory[pointer - course::kStaticMethodDepth];
    if (classNumber >= symbols_.classes.size()) {
      problem = fmt::format("names class {}, and there is none", classNumber);
      return std::nullopt;
    }
    const ClassInfo& owner = symbols_.classes[ClassId{classNumber}];
    if (methodNumber >= owner.methods.size()) {
      problem = fmt::format("names method {} of {}, and there is none", methodNumber, owner.name);
      return std::nullopt;
    }
    const MethodId named{owner.methods.first + methodNumber};
    const std::optional<ClassId> actual =
        layout_.classInHeader(machine_, machine_.memory[pointer - course::kReceiverDepth]);
    if (!actual || !symbols_.isSubclass(*actual, ClassId{classNumber})) return named;
    return findMethod(symbols_, *actual, symbols_.methods[named].name);
  }

  Frame callAt(Word pointer) const {
    const auto misfit = [pointer](const std::string& reason) {
      return Frame{.problem = fmt::format("the frame at {} {}", pointer, reason)};
    };
    if (pointer > kTop || pointer < course::kFirstArgumentDepth) return misfit("is outside memory");
    std::string problem;
    const std::optional<MethodId> called = methodCalledAt(pointer, problem);
    const MethodCode* code = codeAtPc();
    const bool isKnown = code != nullptr && code->method != symbols_.main();
    // Some compilers dispatch by numbers of their own, which does no harm when the code is known.
    if (!called && !isKnown) return misfit(problem);
    const MethodId running = isKnown ? code->method : *called;

    if (pointer + 1 < shapeOf(subject_, running).size()) return misfit("is outside memory");
    const Activation call = activationAt(subject_, machine_, running, pointer);
    if (!holdsCaller(subject_, machine_, call)) {
      const Word address = pointer - depthOfCaller(subject_, call);
      return misfit(fmt::format("should hold the frame pointer of {}'s caller in M[{}], but that is {}",
                                symbols_.fullNameOf(running), address, machine_.memory[address]));
    }
    Frame frame{.call = call, .pc = pc_, .isPresumed = !isKnown};
    if (called && *called != running) frame.problem = symbols_.fullNameOf(*called) + " should be running";
    addSlots(frame);
    return frame;
  }

  void addSlots(Frame& frame) const {
    const Word pointer = frame.call->base;
    const course::FrameShape shape = shapeOf(subject_, frame.call->method);
    const Type receiver{Type::Kind::Class, *symbols_.methods[frame.call->method].owner};
    frame.slots = {{pointer - course::kReturnAddressDepth, "(return address)"},
                   {pointer - course::kReceiverDepth, "this", receiver},
                   {pointer - course::kStaticClassDepth, "(static class)"},
                   {pointer - course::kStaticMethodDepth, "(static method)"}};
    addVariables(frame);
    if (shape.hasParameterLists) frame.slots.push_back({pointer - shape.argumentCountDepth(), "(number of arguments)"});
    frame.slots.push_back({pointer - depthOfCaller(subject_, *frame.call), "(caller's frame pointer)"});
  }

  const Subject& subject_;
  const SymbolTables& symbols_;
  const dism::Machine& machine_;
  const Layout& layout_;
  std::vector<Frame> frames_;
  Word unclaimed_;          // The lowest word of the stack that no frame has yet.
  std::optional<Word> pc_;  // Where the next frame stands.
};

class CourseLayout final : public Layout {
 public:
  explicit CourseLayout(const Subject& subject) : subject_(subject) {}

  Word addressOfStatic(std::uint32_t slot) const override { return course::addressOfStatic(slot); }
  Word addressOfField(Word object, std::uint32_t slot) const override { return course::addressOfField(object, slot); }
  Word addressOfThis(const Activation& call) const override { return call.base - course::kReceiverDepth; }
  Word addressOfVariable(const Activation& call, VariableId variable) const override {
    return call.base - depthOfVariable(subject_, call, variable);
  }

  std::optional<ClassId> classInHeader(const dism::Machine& machine, Word address) const override {
    if (address == 0 || address >= dism::kMemorySize || machine.memory[address] >= subject_.symbols.classes.size()) {
      return std::nullopt;
    }
    return ClassId{machine.memory[address]};
  }

  std::optional<Activation> innermostCall(const dism::Machine& machine,
                                          std::span<const Word> /*calls*/) const override {
    const Word pointer = machine.registers[course::kFrameRegister];
    if (const MethodCode* code = subject_.methodAt(machine.pc)) {
      if (machine.pc < code->bodyStart) return std::nullopt;
      return activationAt(subject_, machine, code->method, pointer);
    }
    return StackReader(subject_, machine, *this).presumeInnermostCall();
  }

  Word resultOfCall(const dism::Machine& machine, Word /*pc*/) const override {
    return machine.memory[std::min(machine.registers[course::kStackRegister], kTop - 1) + 1];
  }

  // An object's class is in its highest word, so the heap can only be read from the top down.
  Heap readHeap(const dism::Machine& machine) const override {
    Heap heap;
    const Word begin = course::heapStart(subject_.symbols.staticCount);
    const Word end = machine.registers[course::kHeapRegister];
    if (end < begin || end > dism::kMemorySize) {
      heap.problem = fmt::format("the heap begins at {}, so R[5] cannot be {}", begin, end);
      return heap;
    }
    if (const Word stack = machine.registers[course::kStackRegister]; end - 1 > stack) {
      heap.problem = fmt::format("the heap (R[5] = {}) has run into the stack (R[6] = {})", end, stack);
    }
    for (Word address = end - 1; address >= begin; --address) {
      heap.items.push_back({address});
      const std::optional<ClassId> classId = classInHeader(machine, address);
      if (!classId) continue;
      const Word fields = subject_.symbols.classes[*classId].objectFieldCount;
      if (fields > address - begin) continue;
      heap.items.back().classId = classId;
      address -= fields;
    }
    std::ranges::reverse(heap.items);
    return heap;
  }

  std::vector<Frame> readStack(const dism::Machine& machine, std::span<const Word> calls) const override {
    return StackReader(subject_, machine, *this).read(calls);
  }

 private:
  Subject subject_;
};

}  // namespace

std::unique_ptr<Layout> courseLayout(const Subject& subject) { return std::make_unique<CourseLayout>(subject); }

}  // namespace djc::debugger
