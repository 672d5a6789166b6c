// The registers as the allocator moves through a block: who gets one, and who has to give one up.
#pragma once

#include "codegen/dism/registers/joins.h"
#include "codegen/dism/registers/moves.h"

namespace djc::machine {

class RegisterFile {
 public:
  RegisterFile(const Context& context, Joins& joins)
      : context_(context), function_(context.function), joins_(joins), allocatable_(context.allocatable()) {}

  // Loads and stores go to the end of `code`.
  void enterBlock(BlockId block, const RegisterState& state, Code& code);
  void enterInstruction(ValueId id);
  const RegisterState& state() const { return state_; }

  // Gives each operand of the instruction a register, then frees those that are not used again.
  std::array<Register, 2> useOperands();
  // The instruction's result, in the given register or one of its own choice.
  Register define(ValueId value, Register reg = kNoRegister);
  // Stores the value in its slot, if it is in a register and not there yet.
  void store(ValueId value);
  // Puts the arguments in place, and what must survive the call out of harm's way. Returns what the call clobbers.
  RegisterSet prepareCall();
  // Returns the register that holds the return address.
  Register prepareReturn();

  // Appends what takes the registers from their state at the end of one block to that at the start of the next.
  void crossEdge(BlockId from, BlockId to, float frequency, Code& code);

 private:
  Place placeOf(const RegisterState& state, ValueId value, Register target) const;
  Place slotOf(ValueId value) const { return {Place::Kind::InSlot, indexOf(context_.webs.of[value])}; }
  // These choose none of the `locked` registers, which hold the other operand.
  Register load(ValueId value, RegisterSet locked);
  Register take(ValueId value, RegisterSet locked);
  Register chooseVictim(RegisterSet allowed, Register wanted) const;
  void evict(Register reg);
  void noteNextUses();
  void vacate(RegisterSet clobbered);
  RegisterSet unusedRegisters() const;

  const Context& context_;
  const ir::Function& function_;
  Joins& joins_;
  RegisterSet allocatable_;
  RegisterState state_;
  std::array<Time, dism::kRegisterCount> nextUses_{};
  RegisterSet loopRegisters_ = 0;  // Those that must be filled again before the loop goes round.
  BlockId block_ = ir::kEntry;
  ValueId instruction_ = ir::kNoValue;
  Code* code_ = nullptr;
  std::vector<Move> moves_;
};

}  // namespace djc::machine
