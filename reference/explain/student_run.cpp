// Every store since the mark is logged with the word that it replaced, so going back is undoing the log.
#include "reference/explain/student_run.h"

#include <algorithm>
#include <span>

namespace djc::reference::lockstep {
namespace {

using dism::Kind;

// Between two events, right code runs at most a search of the dispatch code and a loop over the fields of an object.
constexpr std::uint64_t kStepsToClearAnObject = 8 * dism::kMemorySize;

}  // namespace

StudentRun::StudentRun(const dism::Code& code, const std::vector<Word>& input)
    : code_(code), input_(input), jumpedAt_(code.size()) {}

[[gnu::always_inline]] inline bool StudentRun::step() {
  if (machine_->pc < code_.size() && code_[machine_->pc].kind == Kind::Store) {
    const dism::Operation& store = code_[machine_->pc];
    if (const Word address = registerValue(store.left) + store.immediate; address < dism::kMemorySize) {
      changes_.push_back({address, machine_->memory[address], writtenAt_.at(address)});
      writtenAt_.set(address, steps() + 1);
    }
  }
  status_ = dism::step(code_, *machine_, input_);
  return status_ == dism::Status::Running;
}

// Most instructions only set a scratch register, or branch forward. None of those is an event, and they cannot loop.
[[gnu::always_inline]] inline void StudentRun::runQuietly() {
  dism::Machine& machine = *machine_;
  const std::span<const dism::Operation> code = code_;
  Word pc = machine.pc;
  std::uint64_t count = 0;
  for (; pc < code.size(); ++count) {
    const dism::Operation& operation = code[pc];
    if (operation.kind <= Kind::Load) {
      if (operation.result == course::kStackRegister || !dism::compute(operation.kind, operation, machine)) break;
      ++pc;
    } else if (operation.isConditional() && operation.immediate > pc) {
      pc = dism::isTaken(operation.kind, operation, machine.registers) ? operation.immediate : pc + 1;
    } else {
      break;
    }
  }
  machine.pc = pc;
  machine.steps += count;
}

Event StudentRun::advance(Event::Kind also) {
  const auto event = [this](Event::Kind kind, Word address, Word value) {
    return Event{.kind = kind, .address = address, .value = value, .step = steps()};
  };
  const std::uint64_t lastStep = mark_.steps + kStepsToClearAnObject + code_.size();
  while (steps() < lastStep) {
    runQuietly();
    const Word pc = machine_->pc;
    const Word pointer = stackPointer();
    if (!step()) {
      if (status_ == dism::Status::Halted) return event(Event::Kind::Halt, 0, registerValue(code_[pc].left));
      return {.kind = Event::Kind::Fault, .step = steps() + 1};
    }
    const dism::Operation& operation = code_[pc];
    bool isNewTop = false;
    if (operation.kind >= Kind::Goto) {
      jumpedAt_[pc] = steps();
      if (operation.kind == Kind::Read) return event(Event::Kind::Read, 0, registerValue(operation.result));
      if (operation.kind == Kind::Print) return event(Event::Kind::Print, 0, registerValue(operation.left));
      if (also == Event::Kind::Jump) return event(Event::Kind::Jump, machine_->pc, 0);
    } else if (operation.kind == Kind::Store) {
      const Change& change = changes_.back();
      if (also == Event::Kind::Store) return event(Event::Kind::Store, change.address, word(change.address));
      isNewTop = change.address == pointer + 1 &&
                 (hasMoved_ || change.oldStep <= mark_.steps || change.oldValue != word(change.address));
    } else if (stackPointer() != pointer) {
      hasPushedNothing_ |= hasMovedDown_;
      hasMoved_ = true;
      hasMovedDown_ |= stackPointer() < pointer;
      isNewTop = isFresh(stackPointer() + 1);
      if (!isNewTop && also == Event::Kind::Pop && stackPointer() > pointer) {
        return event(Event::Kind::Pop, stackPointer() + 1, word(stackPointer() + 1));
      }
    }
    if (isNewTop) {
      Event newTop = top();
      newTop.isPush = hasMovedDown_;
      newTop.isInPlace = !hasMoved_;
      hasMoved_ = hasMovedDown_ = false;
      return newTop;
    }
  }
  return event(Event::Kind::Stall, 0, 0);
}

void StudentRun::mark() {
  mark_ = {machine_->registers, machine_->pc, steps(), input_.next};
  changes_.clear();
  hasMoved_ = hasMovedDown_ = hasPushedNothing_ = false;
}

void StudentRun::rewind() {
  for (; !changes_.empty(); changes_.pop_back()) {
    machine_->memory[changes_.back().address] = changes_.back().oldValue;
    writtenAt_.set(changes_.back().address, changes_.back().oldStep);
  }
  machine_->registers = mark_.registers;
  machine_->pc = mark_.pc;
  machine_->steps = mark_.steps;
  input_.next = mark_.numbersRead;
  hasMoved_ = hasMovedDown_ = hasPushedNothing_ = false;
}

void StudentRun::goTo(std::uint64_t step) {
  rewind();
  while (steps() < step && this->step()) {
  }
}

std::vector<Executed> StudentRun::traceTo(std::uint64_t step) {
  rewind();
  std::vector<Executed> trace;
  for (bool isRunning = true; isRunning && steps() < step && machine_->pc < code_.size();) {
    const dism::Operation& operation = code_[machine_->pc];
    Executed executed{machine_->pc, operation, registerValue(operation.left) + operation.immediate, 0, stackPointer()};
    isRunning = this->step();
    executed.value = word(executed.address);
    trace.push_back(executed);
  }
  return trace;
}

bool StudentRun::loadsBefore(std::uint64_t step, Word address) {
  return std::ranges::any_of(traceTo(step), [address](const Executed& executed) {
    return executed.operation.kind == Kind::Load && executed.address == address;
  });
}

std::vector<Word> numbersIn(std::string_view input) {
  std::vector<Word> numbers;
  dism::Input text(input);
  while (const std::optional<Word> number = text.readNumber()) numbers.push_back(*number);
  return numbers;
}

}  // namespace djc::reference::lockstep
