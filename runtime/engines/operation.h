// Instructions decoded for running: operands checked once and put in fixed places, so that no engine looks twice.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/outcome.h"
#include "runtime/program.h"

namespace djc::dism {

enum class Kind : std::uint8_t {
  Add,      // R[result] = R[left] + R[right]
  Sub,      // R[result] = R[left] - R[right], or 0
  Mul,      // R[result] = R[left] * R[right]
  Mov,      // R[result] = immediate
  Load,     // R[result] = M[R[left] + immediate]
  Store,    // M[R[left] + immediate] = R[right]
  IfEqual,  // PC = immediate if R[left] == R[right]
  IfLess,   // PC = immediate if R[left] < R[right]. A `bgt` is this with its registers swapped.
  Goto,     // PC = immediate. It is a `beq` of a register with itself.
  Jump,     // PC = R[left] + immediate
  Read,     // R[result] = the next number of the input
  Print,    // Prints R[left].
  Halt,     // Stops with code R[left].
  Fault,    // An instruction with a bad operand. The immediate is the Status that it ends the run with.
};

struct Operation {
  Kind kind = Kind::Fault;
  std::uint8_t result = 0;
  std::uint8_t left = 0;
  std::uint8_t right = 0;
  Word immediate = 0;

  bool isConditional() const { return kind == Kind::IfEqual || kind == Kind::IfLess; }
  bool hasFixedTarget() const { return isConditional() || kind == Kind::Goto; }
  bool alwaysJumps() const { return kind == Kind::Goto || kind == Kind::Jump; }
  bool fallsThrough() const { return !alwaysJumps() && kind != Kind::Halt && kind != Kind::Fault; }
};

using Code = std::vector<Operation>;

// One operation for each instruction.
Code decode(const Program& program);

// A letter for each operand: "r" for a register, "n" for a natural number and "i" for any integer.
inline std::string_view operandKindsOf(Opcode opcode) {
  static constexpr std::array<std::string_view, kOpcodes.size()> kKinds = {
      "rrr", "rrr", "rrr", "rn", "rri", "rir", "ri", "rrn", "rrn", "rrn", "r", "r", "r"};
  return kKinds[static_cast<std::size_t>(opcode)];
}

inline bool isValidOperand(Opcode opcode, std::size_t position, Word value) {
  const char kind = operandKindsOf(opcode)[position];
  return kind == 'i' || value <= (kind == 'r' ? kRegisterCount - 1 : kLargestImmediate);
}

}  // namespace djc::dism
