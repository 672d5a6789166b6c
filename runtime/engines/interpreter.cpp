// Threaded code (Ertl and Gregg, "The Structure and Performance of Efficient Interpreters").
//
// Each instruction has a cell that points to a handler, and each handler ends by calling the next, which compilers
// turn into a jump. Templates make a handler for every kind and choice of registers: with the registers at fixed
// addresses, a processor passes each result straight to its next use. A `blt` that follows is part of the same
// handler, as it is the commonest instruction. Together those two were 1.3 times as fast as handlers for any three
// kinds in a row that look their registers up.
#include "runtime/engines/interpreter.h"

#include <algorithm>
#include <utility>

#include "runtime/engines/slow_path.h"

namespace djc::dism {
namespace {

using Cell = Interpreter::Cell;
using Handler = Interpreter::Handler;

constexpr std::size_t kKindCount = static_cast<std::size_t>(kSlow) + 1;
// Fuel is looked at only on a jump and at every address that is a multiple of this, so a run may overshoot by as much.
constexpr Word kOvershoot = 128;
// An unoptimised build really nests the handlers' calls, so they return this often to unwind the stack.
constexpr std::uint64_t kLongestBurst = 4096;

[[gnu::noinline]] std::int64_t stop(const Cell* cell, Machine& machine, std::int64_t fuel, const Cell* first) {
  machine.pc = static_cast<Word>(cell - first);
  return fuel;
}

template <Kind kKind, bool kThenIfLess>
[[gnu::always_inline]] inline std::int64_t execute(const Operation& operation, const Cell* cell, Machine& machine,
                                                   std::int64_t fuel, const Cell* first, Word size) {
  if constexpr (kKind == kSlow) {
    return stop(cell, machine, fuel, first);
  } else if constexpr (kKind <= Kind::Store) {
    if (!compute(kKind, operation, machine)) return stop(cell, machine, fuel, first);
  } else if (isTaken(kKind, operation, machine.registers)) {
    const Word target = operation.immediate + (kKind == Kind::Jump ? machine.registers[operation.left] : 0);
    if (fuel < 0 || (kKind == Kind::Jump && target >= size)) [[unlikely]] {
      return stop(cell, machine, fuel, first);
    }
    return first[target].handler(first + target, machine, fuel - 1, first, size);
  }
  if constexpr (kThenIfLess) {
    return execute<Kind::IfLess, false>(cell[1].operation, cell + 1, machine, fuel - 1, first, size);
  } else {
    return cell[1].handler(cell + 1, machine, fuel - 1, first, size);
  }
}

template <Kind kKind, std::uint8_t kResult, std::uint8_t kLeft, std::uint8_t kRight, bool kThenIfLess>
std::int64_t handle(const Cell* cell, Machine& machine, std::int64_t fuel, const Cell* first, Word size) {
  const Operation operation{kKind, kResult, kLeft, kRight, cell->operation.immediate};
  return execute<kKind, kThenIfLess>(operation, cell, machine, fuel, first, size);
}

// The three registers are the octal digits of `kRegisters`. Those that a kind does not use make no further handlers,
// and nor does the order of a sum or product.
template <Kind kKind, std::size_t kRegisters, bool kThenIfLess>
constexpr Handler handlerFor() {
  constexpr bool kUsesLeft = kKind != Kind::Mov && kKind != Kind::Goto && kKind != kSlow;
  constexpr bool kUsesRight = kUsesLeft && kKind != Kind::Load && kKind != Kind::Jump;
  constexpr std::uint8_t kResult = kKind <= Kind::Load ? kRegisters / 64 : 0;
  constexpr std::uint8_t kLeft = kUsesLeft ? kRegisters / 8 % 8 : 0;
  constexpr std::uint8_t kRight = kUsesRight ? kRegisters % 8 : 0;
  constexpr bool kSwaps = (kKind == Kind::Add || kKind == Kind::Mul) && kLeft > kRight;
  return handle<kKind, kResult, (kSwaps ? kRight : kLeft), (kSwaps ? kLeft : kRight),
                (kThenIfLess && kKind < Kind::Goto)>;
}

using HandlersOfKind = std::array<std::array<Handler, 2>, 512>;

template <Kind kKind, std::size_t... kRegisters>
constexpr HandlersOfKind handlersOfKind(std::index_sequence<kRegisters...> /*unused*/) {
  return {{{handlerFor<kKind, kRegisters, false>(), handlerFor<kKind, kRegisters, true>()}...}};
}

template <std::size_t... kKinds>
constexpr std::array<HandlersOfKind, kKindCount> allHandlers(std::index_sequence<kKinds...> /*unused*/) {
  return {handlersOfKind<static_cast<Kind>(kKinds)>(std::make_index_sequence<std::tuple_size_v<HandlersOfKind>>())...};
}

constexpr std::array<HandlersOfKind, kKindCount> kHandlers = allHandlers(std::make_index_sequence<kKindCount>());

Handler handlerOf(const Operation& operation, bool thenIfLess) {
  const std::size_t registers = operation.result * 64U + operation.left * 8U + operation.right;
  return kHandlers[static_cast<std::size_t>(operation.kind)][registers][thenIfLess ? 1 : 0];
}

std::int64_t checkFuel(const Cell* cell, Machine& machine, std::int64_t fuel, const Cell* first, Word size) {
  return fuel < 0 ? stop(cell, machine, fuel, first)
                  : handlerOf(cell->operation, false)(cell, machine, fuel, first, size);
}

}  // namespace

Interpreter::Interpreter(const Code& code, const Tracking& tracking) : cells_(code.size() + 1) {
  cells_.back() = {checkFuel, {kSlow}};
  for (auto address = static_cast<Word>(code.size()); address-- > 0;) {
    const Operation operation = operationOrSlow(code, tracking, address);
    const Cell& next = cells_[address + 1];
    const bool thenIfLess = next.operation.kind == Kind::IfLess && next.handler != checkFuel;
    cells_[address] = {address % kOvershoot == 0 ? checkFuel : handlerOf(operation, thenIfLess), operation};
  }
}

void Interpreter::run(Machine& machine, std::uint64_t fuel) const {
  const auto size = static_cast<Word>(cells_.size() - 1);
  for (std::int64_t left = -1; left < 0 && fuel > kOvershoot && machine.pc < size;) {
    const auto burst = static_cast<std::int64_t>(std::min(fuel - kOvershoot, kLongestBurst));
    const Cell& cell = cells_[machine.pc];
    left = cell.handler(&cell, machine, burst, cells_.data(), size);
    machine.steps += burst - left;
    fuel -= burst - left;
  }
}

}  // namespace djc::dism
