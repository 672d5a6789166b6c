// The interpreter of the WebAssembly module, in place of runtime/engines/interpreter.cpp.
//
// That one is threaded code, in which each instruction's handler calls the next. WebAssembly checks every indirect
// call, so here a plain `switch` is several times as fast, and it saves thousands of handlers. No cell has a handler.
#include "runtime/engines/interpreter.h"

#include "runtime/engines/slow_path.h"

namespace djc::dism {
namespace {

using Cell = Interpreter::Cell;

// Carries out one instruction, and moves `cell` on. Gives false, with nothing changed, if only `step` can carry it out.
template <Kind kKind>
[[gnu::always_inline]] inline bool execute(const Cell*& cell, Machine& machine, std::span<const Cell> cells) {
  const Operation& operation = cell->operation;
  if constexpr (kKind <= Kind::Store) {
    if (!compute(kKind, operation, machine)) return false;
  } else if (isTaken(kKind, operation, machine.registers)) {
    const Word target = operation.immediate + (kKind == Kind::Jump ? machine.registers[operation.left] : 0);
    if (kKind == Kind::Jump && target >= cells.size()) return false;
    cell = &cells[target];
    return true;
  }
  ++cell;
  return true;
}

[[gnu::always_inline]] inline bool dispatch(const Cell*& cell, Machine& machine, std::span<const Cell> cells) {
  switch (cell->operation.kind) {
    case Kind::Add: return execute<Kind::Add>(cell, machine, cells);
    case Kind::Sub: return execute<Kind::Sub>(cell, machine, cells);
    case Kind::Mul: return execute<Kind::Mul>(cell, machine, cells);
    case Kind::Mov: return execute<Kind::Mov>(cell, machine, cells);
    case Kind::Load: return execute<Kind::Load>(cell, machine, cells);
    case Kind::Store: return execute<Kind::Store>(cell, machine, cells);
    case Kind::IfEqual: return execute<Kind::IfEqual>(cell, machine, cells);
    case Kind::IfLess: return execute<Kind::IfLess>(cell, machine, cells);
    case Kind::Goto: return execute<Kind::Goto>(cell, machine, cells);
    case Kind::Jump: return execute<Kind::Jump>(cell, machine, cells);
    default: return false;
  }
}

}  // namespace

Interpreter::Interpreter(const Code& code, const Tracking& tracking) : cells_(code.size() + 1, {nullptr, {kSlow}}) {
  for (Word address = 0; address < code.size(); ++address) {
    cells_[address].operation = operationOrSlow(code, tracking, address);
  }
}

void Interpreter::run(Machine& machine, std::uint64_t fuel) const {
  const std::span<const Cell> cells = cells_;
  if (machine.pc >= cells.size()) return;
  const Cell* cell = &cells[machine.pc];
  std::uint64_t left = fuel;
  while (left > 0 && dispatch(cell, machine, cells)) --left;
  machine.pc = static_cast<Word>(cell - cells.data());
  machine.steps += fuel - left;
}

}  // namespace djc::dism
