// Threaded code with superinstructions (Ertl and Gregg, "The Structure and Performance of Efficient Interpreters").
//
// Each instruction has a cell that points to a handler, and each handler ends by calling the next, which compilers
// turn into a jump. Those jumps are most of an interpreter's cost, so a handler carries out three instructions in a
// row: the templates make one for every sequence of kinds. Each cell has its own, so a jump may land anywhere.
#include "runtime/interpreter.h"

#include <algorithm>

namespace djc::dism {
namespace {

using Cell = Interpreter::Cell;
using Handler = Interpreter::Handler;

constexpr std::size_t kFusedLength = 3;
// Every kind from Read on is left to `step`, and shares one handler.
constexpr Kind kSlow = Kind::Read;
constexpr std::size_t kKindCount = static_cast<std::size_t>(kSlow) + 1;
// An unoptimised build really nests the handlers' calls, so they return this often to unwind the stack.
constexpr std::uint64_t kLongestBurst = 4096;

constexpr bool endsSequence(Kind kind) { return kind >= Kind::Goto; }

std::int64_t stop(const Cell* cell, Machine& machine, std::int64_t fuel, const Cell* first) {
  machine.pc = static_cast<Word>(cell - first);
  return fuel;
}

template <Kind kKind, Kind... kRest>
[[gnu::always_inline]] inline std::int64_t execute(const Cell* cell, Machine& machine, std::int64_t fuel,
                                                   const Cell* first, Word size) {
  const Operation& operation = cell->operation;
  if constexpr (kKind == kSlow) {
    return stop(cell, machine, fuel, first);
  } else if constexpr (kKind <= Kind::Store) {
    if (!compute(kKind, operation, machine)) return stop(cell, machine, fuel, first);
  } else if (isTaken(kKind, operation, machine.registers)) {
    Word target = operation.immediate;
    if constexpr (kKind == Kind::Jump) {
      target += machine.registers[operation.left];
      if (target >= size) return stop(cell, machine, fuel, first);
    }
    return first[target].handler(first + target, machine, fuel - 1, first, size);
  }
  if constexpr (sizeof...(kRest) > 0) {
    return execute<kRest...>(cell + 1, machine, fuel - 1, first, size);
  } else {
    return cell[1].handler(cell + 1, machine, fuel - 1, first, size);
  }
}

template <Kind... kKinds>
std::int64_t handle(const Cell* cell, Machine& machine, std::int64_t fuel, const Cell* first, Word size) {
  if (fuel < std::int64_t{kFusedLength}) [[unlikely]] {
    return stop(cell, machine, fuel, first);
  }
  return execute<kKinds...>(cell, machine, fuel, first, size);
}

// The table of handlers is indexed by a sequence of kinds, read as the digits of a number, the first one lowest.
constexpr std::size_t kSequenceCount = kKindCount * kKindCount * kKindCount;

template <std::size_t kDigits, Kind... kKinds>
constexpr Handler handlerOf() {
  constexpr auto kNext = static_cast<Kind>(kDigits % kKindCount);
  if constexpr (endsSequence(kNext) || sizeof...(kKinds) + 1 == kFusedLength) {
    return handle<kKinds..., kNext>;
  } else {
    return handlerOf<kDigits / kKindCount, kKinds..., kNext>();
  }
}

template <std::size_t... kSequences>
constexpr std::array<Handler, kSequenceCount> handlersOf(std::index_sequence<kSequences...> /*unused*/) {
  return {handlerOf<kSequences>()...};
}

constexpr std::array<Handler, kSequenceCount> kHandlers = handlersOf(std::make_index_sequence<kSequenceCount>());

}  // namespace

Interpreter::Interpreter(const Code& code, const Tracking& tracking) : cells_(code.size() + 1) {
  auto sequence = static_cast<std::size_t>(kSlow);
  cells_.back().handler = kHandlers[sequence];
  for (auto address = static_cast<Word>(code.size()); address-- > 0;) {
    const Operation& operation = code[address];
    const bool leavesProgram = operation.hasFixedTarget() && operation.immediate > code.size();
    const Kind kind = leavesProgram || tracking.at(address) != Link::None ? kSlow : std::min(operation.kind, kSlow);
    sequence = (sequence * kKindCount + static_cast<std::size_t>(kind)) % kSequenceCount;
    cells_[address] = {kHandlers[sequence], operation};
  }
}

void Interpreter::run(Machine& machine, std::uint64_t fuel) const {
  const auto size = static_cast<Word>(cells_.size() - 1);
  while (machine.pc < size) {
    const auto burst = static_cast<std::int64_t>(std::min(fuel, kLongestBurst));
    const Cell& cell = cells_[machine.pc];
    const std::int64_t left = cell.handler(&cell, machine, burst, cells_.data(), size);
    machine.steps += burst - left;
    fuel -= burst - left;
    if (left >= std::int64_t{kFusedLength} || fuel < kFusedLength) return;
  }
}

}  // namespace djc::dism
