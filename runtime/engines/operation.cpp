// Checks each instruction's operands, and moves them to their fixed places.
#include "runtime/engines/operation.h"

namespace djc::dism {
namespace {

Operation faultWith(Status status) { return {.kind = Kind::Fault, .immediate = static_cast<Word>(status)}; }

Operation decode(const Instruction& instruction) {
  const auto reg = [&](std::size_t position) { return static_cast<std::uint8_t>(instruction.operands[position]); };
  const auto word = [&](std::size_t position) { return static_cast<Word>(instruction.operands[position]); };
  const std::string_view kinds = operandKindsOf(instruction.opcode);
  for (std::size_t position = 0; position < kinds.size(); ++position) {
    if (isValidOperand(instruction.opcode, position, word(position))) continue;
    // The course's simulator words the fault by the opcode, whichever operand is wrong.
    const bool saysOperand = kinds.ends_with('n') || instruction.opcode == Opcode::Str;
    return faultWith(saysOperand ? Status::BadOperand : Status::BadRegister);
  }
  switch (instruction.opcode) {
    case Opcode::Add: return {Kind::Add, reg(0), reg(1), reg(2)};
    case Opcode::Sub: return {Kind::Sub, reg(0), reg(1), reg(2)};
    case Opcode::Mul: return {Kind::Mul, reg(0), reg(1), reg(2)};
    case Opcode::Mov: return {Kind::Mov, reg(0), 0, 0, word(1)};
    case Opcode::Lod: return {Kind::Load, reg(0), reg(1), 0, word(2)};
    case Opcode::Str: return {Kind::Store, 0, reg(0), reg(2), word(1)};
    case Opcode::Jmp: return {Kind::Jump, 0, reg(0), 0, word(1)};
    case Opcode::Beq: return {reg(0) == reg(1) ? Kind::Goto : Kind::IfEqual, 0, reg(0), reg(1), word(2)};
    case Opcode::Blt: return {Kind::IfLess, 0, reg(0), reg(1), word(2)};
    case Opcode::Bgt: return {Kind::IfLess, 0, reg(1), reg(0), word(2)};
    case Opcode::Rdn: return {Kind::Read, reg(0)};
    case Opcode::Ptn: return {Kind::Print, 0, reg(0)};
    case Opcode::Hlt: break;
  }
  return {Kind::Halt, 0, reg(0)};
}

}  // namespace

Code decode(const Program& program) {
  Code code;
  code.reserve(program.code.size());
  for (const Instruction& instruction : program.code) code.push_back(decode(instruction));
  // Backwards, so that the first bad operand of an instruction decides its fault.
  for (std::size_t index = program.badOperands.size(); index-- > 0;) {
    const BadOperand& bad = program.badOperands[index];
    code[bad.address] = faultWith(bad.text.starts_with('#') ? Status::MissingLabel : Status::BadOperand);
  }
  return code;
}

}  // namespace djc::dism
