// A label can be used before it is placed, so an operand holds the label's id until `finish` puts in its address.
#include "codegen/course/assembler.h"

#include <utility>

namespace djc::course {

using dism::Opcode;

Assembler& Assembler::add(Register result, Register left, Register right) {
  return emit(Opcode::Add, {result, left, right});
}

Assembler& Assembler::sub(Register result, Register left, Register right) {
  return emit(Opcode::Sub, {result, left, right});
}

Assembler& Assembler::mul(Register result, Register left, Register right) {
  return emit(Opcode::Mul, {result, left, right});
}

Assembler& Assembler::mov(Register result, dism::Word number) {
  return emit(Opcode::Mov, {result, static_cast<std::int32_t>(number)});
}

Assembler& Assembler::mov(Register result, Label label) { return emitWithLabel(Opcode::Mov, {result}, label); }

Assembler& Assembler::lod(Register result, Register base, int offset) {
  return emit(Opcode::Lod, {result, base, offset});
}

Assembler& Assembler::str(Register base, int offset, Register value) {
  return emit(Opcode::Str, {base, offset, value});
}

Assembler& Assembler::jmp(Register base, int offset) { return emit(Opcode::Jmp, {base, offset}); }

Assembler& Assembler::jmp(Register base, Label label) { return emitWithLabel(Opcode::Jmp, {base}, label); }

Assembler& Assembler::beq(Register left, Register right, Label label) {
  return emitWithLabel(Opcode::Beq, {left, right}, label);
}

Assembler& Assembler::blt(Register left, Register right, Label label) {
  if (branchesOnGreater_) return emitWithLabel(Opcode::Bgt, {right, left}, label);
  return emitWithLabel(Opcode::Blt, {left, right}, label);
}

Assembler& Assembler::rdn(Register result) { return emit(Opcode::Rdn, {result}); }

Assembler& Assembler::ptn(Register value) { return emit(Opcode::Ptn, {value}); }

Assembler& Assembler::hlt(Register code) { return emit(Opcode::Hlt, {code}); }

Assembler& Assembler::comment(std::string text) {
  code_.comments.back() = std::move(text);
  return *this;
}

Assembler& Assembler::role(Role role, std::uint32_t words) {
  code_.compiled.debug.instructions.back() = {origin_, role, words};
  return *this;
}

Label Assembler::namedLabel(std::string name) { return labels_.add({kNotPlaced, std::move(name)}); }

Label Assembler::newLabel(std::string_view name) {
  return namedLabel(std::string(name) + std::to_string(labels_.size()));
}

void Assembler::place(Label label) {
  labels_[label].address = nextAddress();
  // DISM allows an instruction only one label, so a second one goes by the name of the first.
  std::vector<dism::Label>& placed = code_.compiled.program.labels;
  if (placed.empty() || placed.back().address != nextAddress()) placed.push_back(labels_[label]);
}

StackCode Assembler::finish() {
  for (dism::Instruction& instruction : code_.compiled.program.code) {
    if (instruction.labelOperands == 0) continue;
    std::int32_t& operand = instruction.operands[dism::infoOf(instruction.opcode).operandCount - 1];
    operand = static_cast<std::int32_t>(labels_[static_cast<Label>(operand)].address);
  }
  return std::move(code_);
}

Assembler& Assembler::emit(Opcode opcode, std::array<std::int32_t, 3> operands) {
  code_.compiled.program.code.push_back({.opcode = opcode, .operands = operands});
  code_.compiled.debug.instructions.push_back({origin_});
  code_.comments.emplace_back();
  return *this;
}

// The label is the last operand.
Assembler& Assembler::emitWithLabel(Opcode opcode, std::array<std::int32_t, 3> operands, Label label) {
  const unsigned last = dism::infoOf(opcode).operandCount - 1;
  operands[last] = static_cast<std::int32_t>(label);
  emit(opcode, operands);
  code_.compiled.program.code.back().labelOperands = static_cast<std::uint8_t>(1U << last);
  return *this;
}

}  // namespace djc::course
