// Collects instructions, with a function for each opcode, so that the code generator reads like the DISM that it makes.
//
//     lod(1, SP, 1).comment("the operand")     is     lod 1 6 1     ; the operand
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/course/layout.h"
#include "codegen/course/stack_machine.h"

namespace djc::course {

using Register = int;

constexpr Register ZERO = kZeroRegister;
constexpr Register HP = kHeapRegister;
constexpr Register SP = kStackRegister;
constexpr Register FP = kFrameRegister;

enum class Label : std::uint32_t {};

class Assembler {
 public:
  explicit Assembler(bool branchesOnGreater) : branchesOnGreater_(branchesOnGreater) {}

  Assembler& add(Register result, Register left, Register right);
  Assembler& sub(Register result, Register left, Register right);
  Assembler& mul(Register result, Register left, Register right);
  Assembler& mov(Register result, dism::Word number);
  Assembler& mov(Register result, Label label);
  Assembler& lod(Register result, Register base, int offset);
  Assembler& str(Register base, int offset, Register value);
  Assembler& jmp(Register base, int offset);
  Assembler& jmp(Register base, Label label);
  Assembler& beq(Register left, Register right, Label label);
  // In a year whose DISM has no `blt`, this is a `bgt` with its registers swapped.
  Assembler& blt(Register left, Register right, Label label);
  Assembler& rdn(Register result);
  Assembler& ptn(Register value);
  Assembler& hlt(Register code);

  // These describe the last instruction, for the reader and for the debugger.
  Assembler& comment(std::string text);
  Assembler& role(Role role, std::uint32_t words = 0);
  void markStatement(dism::Word address) { code_.compiled.debug.instructions[address].role = Role::Statement; }

  Label namedLabel(std::string name);
  // Adds a number to the name, so that it can be used many times.
  Label newLabel(std::string_view name);
  // Makes the label stand for the next instruction.
  void place(Label label);

  dism::Word nextAddress() const { return static_cast<dism::Word>(code_.comments.size()); }

  // Fills in the labels' addresses. The debug information has only its instructions.
  StackCode finish();

 protected:
  Origin origin_;  // What the next instructions are made for.

 private:
  static constexpr dism::Word kNotPlaced = UINT32_MAX;

  Assembler& emit(dism::Opcode opcode, std::array<std::int32_t, 3> operands);
  Assembler& emitWithLabel(dism::Opcode opcode, std::array<std::int32_t, 3> operands, Label label);

  bool branchesOnGreater_;
  StackCode code_;
  IdVector<Label, dism::Label> labels_;
};

}  // namespace djc::course
