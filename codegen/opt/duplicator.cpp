// A copy starts with empty phis, and gains their operands as edges are redirected to it.
#include "codegen/opt/duplicator.h"

#include <utility>

#include "codegen/opt/ssa.h"

namespace djc::opt {

using ir::BlockId;
using ir::Opcode;
using ir::ValueId;

BlockId Duplicator::copyCode(const ir::Code& code) {
  const BlockId block = function_.addBlock();
  for (const ValueId id : code) {
    const ValueId twin = function_.append(block, function_[id]);
    if (function_[twin].is(Opcode::Phi)) function_[twin].operands = {};
    if (function_[twin].kind == ir::Kind::None) continue;
    variableOf_.resize(function_.values.size(), kNoVariable);
    if (variableOf_[id] == kNoVariable) variableOf_[id] = function_.variableCount++;
    variableOf_[twin] = variableOf_[id];
  }
  copied_ = true;
  return block;
}

BlockId Duplicator::copyPhis(BlockId original) {
  ir::Code phis;
  phis.append(function_.phis(original));
  const BlockId block = copyCode(phis);
  function_.appendJump(block, original);
  for (const ValueId phi : phis) function_[phi].operands.add(phi);
  return block;
}

BlockId Duplicator::copy(BlockId original) {
  const BlockId block = copyCode(ir::Code(function_[original].code));
  function_[block].successors = function_[original].successors;
  for (const BlockId successor : function_[block].successors) function_.addPredecessorLike(successor, block, original);
  return block;
}

void Duplicator::redirect(BlockId from, BlockId original, BlockId copy) {
  const std::uint32_t edge = function_[original].predecessors.find(from);
  const auto phis = function_.phis(original);
  for (std::uint32_t index = 0; index < phis.size(); ++index) {
    const ir::Instruction& phi = function_[phis[index]];
    if (phi.is(Opcode::Phi)) function_[function_[copy].code[index]].operands.add(phi.operands[edge]);
  }
  function_.removePredecessor(original, from);
  function_[copy].predecessors.add(from);
  function_[from].successors[function_[from].successors.find(original)] = copy;
}

bool Duplicator::repairSsa() && {
  if (copied_) opt::repairSsa(function_, std::move(variableOf_));
  return copied_;
}

}  // namespace djc::opt
