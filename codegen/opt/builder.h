// Writes new code at the end of a block, for the passes that make more than an instruction or two.
#pragma once

#include "codegen/opt/effects.h"

namespace djc::opt {

// The result of an add, a subtract or a multiply.
Word compute(Opcode opcode, Word left, Word right);

class Builder {
 public:
  // The block must have no terminator yet. What is written gets this origin, until setOrigin().
  Builder(ir::Function& function, BlockId block, Origin origin) : function_(function), block_(block), origin_(origin) {}

  BlockId block() const { return block_; }
  void moveTo(BlockId block) { block_ = block; }
  Origin origin() const { return origin_; }
  void setOrigin(Origin origin) { origin_ = origin; }
  BlockId addBlock() { return function_.addBlock(); }

  ValueId number(Word value) { return function_.constant(value); }
  std::optional<Word> constantOf(ValueId id) const;
  ValueId emit(Opcode opcode, ir::Kind kind, ir::Operands operands, Word immediate = 0);

  // DJ's arithmetic. These fold constants at once, so that a pass can see from the result what is known.
  ValueId arithmetic(Opcode opcode, ValueId left, ValueId right);
  ValueId add(ValueId left, ValueId right) { return arithmetic(Opcode::Add, left, right); }
  ValueId subtract(ValueId left, ValueId right) { return arithmetic(Opcode::Subtract, left, right); }
  ValueId multiply(ValueId left, ValueId right) { return arithmetic(Opcode::Multiply, left, right); }
  // Subtraction that wraps, in place of stopping at 0.
  ValueId wrappingSubtract(ValueId left, ValueId right) { return add(left, multiply(right, number(~0U))); }
  ValueId minimum(ValueId left, ValueId right) { return subtract(left, subtract(left, right)); }

  // These end the block.
  void jump(BlockId to) { function_.appendJump(block_, to, origin_); }
  ValueId branch(Opcode opcode, ValueId left, ValueId right, BlockId yes, BlockId no);

  // Jumps to a new block, which will be a loop's header, and goes on there. Returns it.
  BlockId openLoop();
  // A variable of the loop that was just opened.
  ValueId phi(ValueId first) { return emit(Opcode::Phi, ir::Kind::Number, {first}); }
  // Goes on in a new block if left < right. Returns another new block, for when it is not.
  BlockId continueIfLess(ValueId left, ValueId right);
  // Jumps back to the header, with the next value of each of its phis, in order.
  void closeLoop(BlockId header, std::initializer_list<ValueId> nextValues);

 private:
  ir::Function& function_;
  BlockId block_;
  Origin origin_;
};

}  // namespace djc::opt
