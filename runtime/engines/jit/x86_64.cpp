// Translates DISM to x86-64, block by block, in the program's own order.
//
// Whatever is rare jumps to an *exit*, which leaves the machine exactly as it is before that instruction. The code is
// written to plain memory that then becomes read-only and executable, so no page is ever writable and executable.
//
// A processor predicts a `ret` far better than other computed jumps. So what looks like a call becomes `call`, and
// `jmp r 0` becomes `ret` with its target in eax. The code after each `call` checks that target, so a wrong guess
// costs only time. Nothing else is on the host's stack, which is therefore simply emptied when it grows deep.
#include "runtime/engines/jit/native_code.h"

#if defined(__x86_64__) && __has_include(<xbyak/xbyak.h>)

#include <sys/mman.h>

#include <cstddef>
#include <deque>

#include "runtime/engines/jit/x86_64_arithmetic.h"

namespace djc::dism {
namespace x86 {
namespace {

using Stop = NativeCode::Stop;
using Address = const std::uint8_t*;

// Two words, so the System V convention returns it in rax and rdx.
struct Return {
  std::uint64_t stop;
  std::uint64_t fuel;
};
using Entry = Return (*)(Machine* machine, std::uint64_t fuel, const Address* landings, Address start);

class Translator : public ArithmeticEmitter {
 public:
  // Generous bounds, which Xbyak enforces. Pages that are not reached cost nothing.
  static std::size_t capacityFor(const Code& code) { return 4096 + 384 * code.size(); }

  Translator(void* buffer, const Code& code, const Flow& flow, const std::vector<Hint>& hints,
             const TranslationOptions& options, std::span<std::uint64_t> countChanges)
      : ArithmeticEmitter(capacityFor(code), buffer),
        code_(code),
        flow_(flow),
        hints_(hints),
        options_(options),
        countChanges_(countChanges),
        labels_(flow.blocks().size()) {
    setDefaultJmpNEAR(true);
    emitEntry();
    emitLeave();
    for (std::size_t index = 0; index < labels_.size(); ++index) {
      if (!flow.blocks()[index].facts) continue;
      L(labels_[index]);
      emitBlock(flow.blocks()[index]);
    }
    for (Exit& exit : exits_) emitExit(exit);
    for (Overflow& overflow : overflows_) emitOverflow(overflow);
  }

  std::vector<Address> blockStarts() const {
    std::vector<Address> starts;
    starts.reserve(labels_.size());
    for (const Xbyak::Label& label : labels_) starts.push_back(label.getAddress());
    return starts;
  }

  // Where a computed jump to each address goes.
  std::vector<Address> landings() const {
    std::vector<Address> table(code_.size(), noLanding_.getAddress());
    for (const Block& block : flow_.blocks()) {
      if (block.isLanding && block.facts) table[block.begin] = labels_[*blockFor(block.begin)].getAddress();
    }
    return table;
  }

 private:
  struct Exit {
    Xbyak::Label label;
    Word address = 0;
    Word unusedSteps = 0;
    Stop stop = Stop::Plain;
  };

  struct Overflow {
    Xbyak::Label label;
    Address resume = nullptr;
  };

  static constexpr int kHostStackBytes = 32768;

  Xbyak::Address slotOf(std::uint8_t reg) {
    return dword[machine_ + offsetof(Machine, registers) + sizeof(Word) * reg];
  }

  void emitEntry() {
    for (const Xbyak::Reg64& reg : saved_) push(reg);
    for (std::uint8_t reg = 0; reg < kRegisterCount; ++reg) mov(host(reg), slotOf(reg));
    mov(rax, rcx);
    mov(stackBottom_, rsp);
    lea(stackLimit_, ptr[rsp - kHostStackBytes]);
    // The deepest return address leads to code that puts it back, so a `ret` always has somewhere to go.
    Xbyak::Label again;
    lea(rbx, ptr[rip + again]);
    push(rbx);  // A `call` that never returns would make the processor mispredict every return of our callers.
    xor_(zero_, zero_);
    jmp(rax);
    L(again);
    call(ptr[landings_ + rax * 8]);
    jmp(again);
    L(wrongReturn_);
    jmp(ptr[landings_ + rax * 8]);
  }

  // It takes the PC in eax and the Stop in ecx.
  void emitLeave() {
    L(noLanding_);
    mov(ecx, static_cast<Word>(Stop::NoLanding));
    L(leave_);
    mov(dword[machine_ + offsetof(Machine, pc)], eax);
    for (std::uint8_t reg = 0; reg < kRegisterCount; ++reg) mov(slotOf(reg), host(reg));
    mov(eax, ecx);
    mov(rdx, fuel_);
    mov(rsp, stackBottom_);
    for (std::size_t index = saved_.size(); index-- > 0;) pop(saved_[index]);
    ret();
  }

  void emitExit(Exit& exit) {
    L(exit.label);
    if (options_.countsSteps) add(fuel_, exit.unusedSteps);
    if (exit.unusedSteps > 0) emitCountChange(exit.address, -1);
    mov(eax, exit.address);
    mov(ecx, static_cast<Word>(exit.stop));
    jmp(leave_);
  }

  void emitCountChange(Word address, int change) {
    if (countChanges_.empty()) return;
    mov(rax, reinterpret_cast<std::uintptr_t>(&countChanges_[address]));
    add(qword[rax], change);
  }

  void emitOverflow(Overflow& overflow) {
    L(overflow.label);
    lea(rsp, ptr[stackBottom_ - sizeof(Address)]);
    jmp(overflow.resume);
  }

  Xbyak::Label& addExit(Word address, Word unusedSteps, Stop stop) {
    exits_.push_back({{}, address, unusedSteps, stop});
    return exits_.back().label;
  }

  // An exit before an instruction of the current block, all of whose steps were paid for at its start.
  Xbyak::Label& exitBefore(Word address, Stop stop = Stop::Plain) {
    return addExit(address, block_->end - address, stop);
  }

  std::optional<Word> translatedBlockAt(Word address) const {
    const std::optional<Word> block = flow_.blockAt(address);
    return block && flow_.blocks()[*block].facts ? block : std::nullopt;
  }

  // Where a jump to `target` goes. If steps are not counted, it passes over blocks that only jump on.
  std::optional<Word> blockFor(Word target) const {
    constexpr int kMostHops = 4;
    std::optional<Word> block = translatedBlockAt(target);
    for (int hop = 0; hop < kMostHops && block && !options_.countsSteps; ++hop) {
      const Block& passed = flow_.blocks()[*block];
      const Operation& first = code_[passed.begin];
      if (first.kind != Kind::Goto || passed.returnAddress || options_.tracking.at(passed.begin) != Link::None ||
          !translatedBlockAt(first.immediate)) {
        break;
      }
      block = translatedBlockAt(first.immediate);
    }
    return block;
  }

  Xbyak::Label& labelOf(Word target) {
    const std::optional<Word> block = blockFor(target);
    return block ? labels_[*block] : addExit(target, 0, Stop::Plain);
  }

  void continueAt(Word target) {
    if (target != block_->end || !translatedBlockAt(target)) jmp(labelOf(target));
  }

  void emitBlock(const Block& block) {
    block_ = &block;
    Facts facts = *block.facts;
    if (options_.countsSteps) {
      emitCountChange(block.begin, 1);
      sub(fuel_, block.end - block.begin);
      jb(exitBefore(block.begin));
    }
    for (Word address = block.begin; address < block.end; ++address) {
      emitOperation(address, facts);
      facts.pass(code_[address], hints_[address].check);
    }
    if (code_[block.end - 1].kind <= Kind::Store) continueAt(block.end);
  }

  void emitOperation(Word address, const Facts& facts) {
    const Operation& operation = code_[address];
    if (operation.kind <= Kind::Mov) {
      const Range result = facts.resultOf(operation);
      if (result.isConstant() && result == facts.rangeOf(operation.result)) return;
      emitArithmetic(host(operation.result), operation, facts);
    } else if (operation.kind <= Kind::Store) {
      emitAccess(address, facts);
    } else if (operation.alwaysJumps()) {
      emitJump(address, facts);
    } else if (operation.isConditional() && options_.tracking.at(address) == Link::None) {
      emitBranch(operation, facts);
    } else {
      jmp(exitBefore(address));
    }
  }

  void emitAccess(Word address, const Facts& facts) {
    const Operation& operation = code_[address];
    const auto [index, offset] = emitAddressCheck(address, facts);
    const auto element = [&, index = index, offset = offset](std::size_t array, int size) {
      const Xbyak::RegExp start = machine_ + (array + offset * size);
      return index ? start + *index * size : start;
    };
    const Xbyak::Address cell = dword[element(offsetof(Machine, memory), sizeof(Word))];
    if (operation.kind == Kind::Load) return mov(host(operation.result), cell);
    mov(cell, host(operation.right));
    if (options_.countsSteps) mov(byte[element(offsetof(Machine, written), sizeof(bool))], 1);
  }

  // Exits unless the access is in range. Gives its address as an index register, if any, and a signed offset.
  std::pair<std::optional<Xbyak::Reg64>, std::size_t> emitAddressCheck(Word address, const Facts& facts) {
    const Operation& operation = code_[address];
    const Word offset = operation.immediate;
    const Range known = facts.rangeOf(operation.left);
    if (known.isConstant() && known.low + offset < kMemorySize) return {std::nullopt, known.low + offset};
    const std::optional<Range> bases = facts.requiredBases(operation, hints_[address].check);
    if (!bases || known.low < bases.value().low) {
      emitAddConstant(eax, operation.left, offset);
      cmp(eax, kMemorySize);
      jae(exitBefore(address, Stop::AddressCheck));
      // With a negative offset nothing can wrap into range, and the access need not wait for the sum.
      if (!bases) return {rax, 0};
    } else if (known.high > bases->high) {
      cmp(host(operation.left), bases->high);
      ja(exitBefore(address, Stop::AddressCheck));
    }
    return {wide(operation.left), displacement(offset)};
  }

  void emitBranch(const Operation& branch, const Facts& facts) {
    if (!facts.afterBranch(branch, true)) return continueAt(block_->end);
    if (!facts.afterBranch(branch, false)) return continueAt(branch.immediate);
    const bool swapped = facts.constant(branch.left).has_value();
    const std::uint8_t first = swapped ? branch.right : branch.left;
    const std::uint8_t second = swapped ? branch.left : branch.right;
    const std::optional<Word> value = facts.constant(second);
    value ? cmp(host(first), *value) : cmp(host(first), host(second));
    const Xbyak::Label& target = labelOf(branch.immediate);
    if (branch.kind == Kind::IfEqual) {
      je(target);
    } else {
      swapped ? ja(target) : jb(target);
    }
    continueAt(block_->end);
  }

  void emitJump(Word address, const Facts& facts) {
    const Operation& jump = code_[address];
    const std::optional<Word> target = flow_.knownTarget(jump, facts);
    if (!target) {
      emitAddConstant(eax, jump.left, jump.immediate);
      cmp(eax, static_cast<Word>(code_.size()));
      jae(exitBefore(address));
    }
    emitTracking(address);
    if (block_->returnAddress) return emitCall(target, *block_->returnAddress);
    if (target) return continueAt(*target);
    jump.immediate == 0 ? ret() : jmp(ptr[landings_ + rax * 8]);
  }

  void emitCall(std::optional<Word> target, Word returnAddress) {
    Overflow& overflow = overflows_.emplace_back();
    cmp(rsp, stackLimit_);
    jb(overflow.label);
    overflow.resume = getCurr();
    target ? call(labelOf(*target)) : call(ptr[landings_ + rax * 8]);
    cmp(eax, returnAddress);
    jne(wrongReturn_);
    continueAt(returnAddress);
  }

  // CallStack::follow. It borrows the two registers that it can put back.
  void emitTracking(Word address) {
    const Link link = options_.tracking.at(address);
    if (link == Link::None) return;
    push(rax);
    mov(rbx, reinterpret_cast<std::uintptr_t>(options_.tracking.stack));
    mov(eax, dword[rbx + offsetof(CallStack, depth)]);
    if (link == Link::Call) mov(dword[rbx + offsetof(CallStack, sites) + rax * sizeof(Word)], address);
    link == Link::Call ? inc(eax) : dec(eax);
    and_(eax, CallStack::kCapacity - 1);
    mov(dword[rbx + offsetof(CallStack, depth)], eax);
    xor_(zero_, zero_);
    pop(rax);
  }

  const Xbyak::Reg64 machine_ = rdi;
  const Xbyak::Reg64 fuel_ = rsi;
  const Xbyak::Reg64 landings_ = rdx;
  const Xbyak::Reg64 stackLimit_ = rcx;
  const Xbyak::Reg64 stackBottom_ = rbp;
  const std::array<Xbyak::Reg64, 6> saved_ = {rbx, rbp, r12, r13, r14, r15};

  const Code& code_;
  const Flow& flow_;
  const std::vector<Hint>& hints_;
  const TranslationOptions& options_;
  std::span<std::uint64_t> countChanges_;
  const Block* block_ = nullptr;
  std::vector<Xbyak::Label> labels_;  // Of each block.
  std::deque<Exit> exits_;
  std::deque<Overflow> overflows_;
  Xbyak::Label wrongReturn_;
  Xbyak::Label noLanding_;
  Xbyak::Label leave_;
};

class Translation final : public NativeCode {
 public:
  explicit Translation(std::size_t size)
      : size_(size), pages_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {}
  Translation(const Translation&) = delete;
  Translation& operator=(const Translation&) = delete;
  ~Translation() override {
    if (pages_ != MAP_FAILED) munmap(pages_, size_);
  }

  bool fill(const Code& code, const Flow& flow, const std::vector<Hint>& hints, const TranslationOptions& options) {
    if (pages_ == MAP_FAILED) return false;
    countChanges_.resize(options.tracking.counts.size());
    Translator translator(pages_, code, flow, hints, options, countChanges_);
    landings_ = translator.landings();
    blockStarts_ = translator.blockStarts();
    return mprotect(pages_, size_, PROT_READ | PROT_EXEC) == 0;
  }

  // Clang's check of indirect calls would read the bytes before the code.
#ifdef __clang__
  __attribute__((no_sanitize("function")))
#endif
  Stop
  run(Word block, Machine& machine, std::uint64_t fuel) const override {
    const Return result = reinterpret_cast<Entry>(pages_)(&machine, fuel, landings_.data(), blockStarts_[block]);
    machine.steps += fuel - result.fuel;
    return static_cast<Stop>(result.stop);
  }

  std::span<std::uint64_t> countChanges() override { return countChanges_; }

 private:
  std::size_t size_;
  void* pages_;
  std::vector<Address> landings_;
  std::vector<Address> blockStarts_;
  std::vector<std::uint64_t> countChanges_;
};

}  // namespace
}  // namespace x86

std::unique_ptr<NativeCode> translate(const Code& code, const Flow& flow, const std::vector<Hint>& hints,
                                      const TranslationOptions& options) {
  // Jumps reach 2 GB.
  const std::size_t capacity = x86::Translator::capacityFor(code);
  if (capacity > INT32_MAX) return nullptr;
  auto translation = std::make_unique<x86::Translation>(capacity);
  return translation->fill(code, flow, hints, options) ? std::move(translation) : nullptr;
}

}  // namespace djc::dism

#else

std::unique_ptr<djc::dism::NativeCode> djc::dism::translate(const Code& /*code*/, const Flow& /*flow*/,
                                                            const std::vector<Hint>& /*hints*/,
                                                            const TranslationOptions& /*options*/) {
  return nullptr;
}

#endif
