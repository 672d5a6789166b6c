// Only arithmetic is folded here. simplify() finds the rest later.
#include "codegen/opt/builder.h"

#include <utility>

namespace djc::opt {

Word compute(Opcode opcode, Word left, Word right) {
  if (opcode == Opcode::Add) return left + right;
  if (opcode == Opcode::Multiply) return left * right;
  return left > right ? left - right : 0;
}

std::optional<Word> Builder::constantOf(ValueId id) const {
  if (!function_.isConstant(id)) return std::nullopt;
  return function_[id].immediate;
}

ValueId Builder::emit(Opcode opcode, ir::Kind kind, ir::Operands operands, Word immediate) {
  return function_.append(
      block_,
      {.opcode = opcode, .kind = kind, .immediate = immediate, .origin = origin_, .operands = std::move(operands)});
}

ValueId Builder::arithmetic(Opcode opcode, ValueId left, ValueId right) {
  if (opcode != Opcode::Subtract && function_.isConstant(left)) std::swap(left, right);
  if (function_.isConstant(left) && function_.isConstant(right)) {
    return number(compute(opcode, function_[left].immediate, function_[right].immediate));
  }
  if (function_.isConstant(right, opcode == Opcode::Multiply ? 1 : 0)) return left;
  if (opcode == Opcode::Multiply && function_.isConstant(right, 0)) return right;
  return emit(opcode, ir::Kind::Number, {left, right});
}

ValueId Builder::branch(Opcode opcode, ValueId left, ValueId right, BlockId yes, BlockId no) {
  function_.addEdge(block_, yes);
  function_.addEdge(block_, no);
  return emit(opcode, ir::Kind::None, {left, right});
}

BlockId Builder::openLoop() {
  const BlockId header = addBlock();
  jump(header);
  moveTo(header);
  return header;
}

BlockId Builder::continueIfLess(ValueId left, ValueId right) {
  const BlockId yes = addBlock();
  const BlockId no = addBlock();
  branch(Opcode::BranchLess, left, right, yes, no);
  moveTo(yes);
  return no;
}

void Builder::closeLoop(BlockId header, std::initializer_list<ValueId> nextValues) {
  const ValueId* phi = function_.phis(header).data();
  for (const ValueId next : nextValues) function_[*phi++].operands.add(next);
  jump(header);
}

}  // namespace djc::opt
