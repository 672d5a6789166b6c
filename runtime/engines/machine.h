// The state of the machine, and what one instruction does to it.
//
// `step` is the definition of DISM. The fast engines run only the instructions that go well, and hand every other
// one back to it: input, output, halts, faults and the last steps before a limit. So they cannot disagree on those.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "runtime/console.h"
#include "runtime/engines/operation.h"
#include "runtime/outcome.h"

namespace djc::dism {

using Registers = std::array<Word, kRegisterCount>;

struct Machine {
  Registers registers;
  Word pc;
  std::uint64_t steps;
  std::array<Word, kMemorySize> memory;
  std::array<bool, kMemorySize> written;  // Like `steps`, it is kept up only in a run that counts.
};

struct FreeMachine {
  void operator()(Machine* machine) const { std::free(machine); }
};
using MachinePointer = std::unique_ptr<Machine, FreeMachine>;

// All zero. calloc leaves fresh pages untouched, so a short run pays only for the memory that it uses.
inline MachinePointer makeMachine() {
  MachinePointer machine(static_cast<Machine*>(std::calloc(1, sizeof(Machine))));
  if (!machine) throw std::bad_alloc();
  return machine;
}

// Carries out an operation from Add to Store. Gives false, with nothing changed, if its address is out of range.
[[gnu::always_inline]] inline bool compute(Kind kind, const Operation& operation, Machine& machine) {
  Registers& registers = machine.registers;
  const Word left = registers[operation.left];
  const Word right = registers[operation.right];
  const Word address = left + operation.immediate;
  switch (kind) {
    case Kind::Add: registers[operation.result] = left + right; return true;
    case Kind::Sub: registers[operation.result] = left > right ? left - right : 0; return true;
    case Kind::Mul: registers[operation.result] = left * right; return true;
    case Kind::Mov: registers[operation.result] = operation.immediate; return true;
    default: break;
  }
  if (address >= kMemorySize) [[unlikely]] {
    return false;
  }
  if (kind == Kind::Load) {
    registers[operation.result] = machine.memory[address];
  } else {
    machine.memory[address] = right;
    machine.written[address] = true;
  }
  return true;
}

// Whether an operation of this kind would now jump.
[[gnu::always_inline]] inline bool isTaken(Kind kind, const Operation& operation, const Registers& registers) {
  if (kind == Kind::IfEqual) return registers[operation.left] == registers[operation.right];
  if (kind == Kind::IfLess) return registers[operation.left] < registers[operation.right];
  return kind == Kind::Goto || kind == Kind::Jump;
}

// Executes the instruction at the PC. One that faults changes nothing, and a `hlt` leaves the PC on itself.
inline Status step(const Code& code, Machine& machine, Console& console) {
  if (machine.pc >= code.size()) return Status::NoInstruction;
  const Operation& operation = code[machine.pc];
  Word next = machine.pc + 1;
  switch (operation.kind) {
    case Kind::Add: compute(Kind::Add, operation, machine); break;
    case Kind::Sub: compute(Kind::Sub, operation, machine); break;
    case Kind::Mul: compute(Kind::Mul, operation, machine); break;
    case Kind::Mov: compute(Kind::Mov, operation, machine); break;
    case Kind::Load:
    case Kind::Store:
      if (!compute(operation.kind, operation, machine)) return Status::BadAddress;
      break;
    case Kind::IfEqual:
    case Kind::IfLess:
    case Kind::Goto:
      if (isTaken(operation.kind, operation, machine.registers)) next = operation.immediate;
      break;
    case Kind::Jump:
      next = machine.registers[operation.left] + operation.immediate;
      if (next > kLargestImmediate) return Status::NegativeJump;
      break;
    case Kind::Read: {
      const std::optional<Word> number = console.read();
      if (!number) return Status::BadInput;
      machine.registers[operation.result] = *number;
      break;
    }
    case Kind::Print:
      if (!console.print(machine.registers[operation.left])) return Status::OutputFailed;
      break;
    case Kind::Halt: ++machine.steps; return Status::Halted;
    case Kind::Fault: return static_cast<Status>(operation.immediate);
  }
  machine.pc = next;
  ++machine.steps;
  return Status::Running;
}

// The outcome of a run that has just stopped with `status`.
inline Outcome outcomeOf(Status status, const Code& code, const Machine& machine) {
  Outcome outcome{.status = status, .pc = machine.pc, .steps = machine.steps};
  if (status == Status::Halted || status == Status::BadAddress || status == Status::NegativeJump) {
    outcome.value = machine.registers[code[machine.pc].left] + code[machine.pc].immediate;
  }
  return outcome;
}

// Runs one step at a time, calling `afterStep` with the address of each instruction that completes.
template <typename Observer>
Outcome runObserved(const Code& code, Machine& machine, Console& console, std::uint64_t lastStep, Observer afterStep) {
  Status status = Status::Running;
  while (status == Status::Running) {
    const Word address = machine.pc;
    status = machine.steps < lastStep ? step(code, machine, console) : Status::StepLimit;
    if (status == Status::Running || status == Status::Halted) afterStep(address);
  }
  return outcomeOf(status, code, machine);
}

}  // namespace djc::dism
