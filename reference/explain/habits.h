// The ways in which compilers differ while each keeps to a stack machine, and wrong turns that their code may take.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "typecheck/symbols.h"

namespace djc::reference::lockstep {

enum class Habit : std::uint8_t {
  ValueBeforeReceiver,       // In `o.f = e`.
  NullCheckBeforeArguments,  // In `o.m(e)`.
  ThisBeforeField,           // For `f`, `this` is pushed and then replaced.
  WordsBeforeVariableValue,  // In `x = e`, the address of `x` may be pushed first.
  WordsBeforeFieldValue,     // In `f = e`, so may `this`.
  WordsBeforeReceiver,       // The return address.
  WordsAfterReceiver,        // The static class and the static method.
  WordsAfterArguments,       // Apart from the locals: the number of arguments, and the caller's FP.
  StatementsLeaveJunk,       // A `printNat`, assignment or loop whose value is not used may leave another.
  StatementsLeaveNothing,    // A `printNat` or assignment may pop such a value, and not push it again.
  // The rest are wrong, but do no harm until an operand has a side effect.
  BothSidesOfLogic,   // `&&` and `||` do not short-circuit.
  RightOperandFirst,  // There is one of these for each ast::BinaryOperator before `And`.
};

constexpr std::size_t kHabitCount = indexOf(Habit::RightOperandFirst) + indexOf(ast::BinaryOperator::And);

constexpr Habit rightOperandFirst(ast::BinaryOperator op) {
  return static_cast<Habit>(indexOf(Habit::RightOperandFirst) + indexOf(op));
}

// Each is a number of words, or 0 for no and 1 for yes.
struct Habits {
  std::array<std::uint8_t, kHabitCount> choices{};

  std::uint8_t& operator[](Habit habit) { return choices[indexOf(habit)]; }
  std::uint8_t operator[](Habit habit) const { return choices[indexOf(habit)]; }
};

// A point at which a run goes one of several ways: a test, or a call.
struct Turn {
  std::uint64_t number = 0;        // Among all the turns of the run.
  std::uint64_t checkpoints = 0;   // How many came before it.
  ast::ExprId expr{};              // The `if`, loop, `&&`, `||` or call.
  std::optional<MethodId> method;  // For a call, the method that it enters.
};

}  // namespace djc::reference::lockstep
