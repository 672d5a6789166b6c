// Dominator-based value numbering (Briggs, Cooper and Simpson, "Value Numbering"): finds an earlier instruction that is
// sure to have the same value. It is also known as common subexpression elimination.
//
//     v2 = add v0, v1                          v2 = add v0, v1
//     store Box.value p3, v2                   store Box.value p3, v2
//     v4 = add v1, v0                  =>      v6 = multiply v2, v2
//     v5 = load Box.value p3
//     v6 = multiply v4, v5
//
// A table leads from each expression to the instruction that last computed it. The table is never cleared as the walk
// backs out of a subtree. Instead, an entry counts only where its block dominates.
//
// A load is an expression like any other, of its object and of the *version* of its field. Whatever may write the field
// starts a new version: a store, a call, a loop that writes it, or a join of paths that have different versions. A
// store also says what a load of the new version yields.
#include "codegen/opt/numbering.h"

#include <bit>

namespace djc::opt {

Numbering::Numbering(const Effects& effects, const ir::Function& function, const ir::Flow& flow)
    : effects_(effects),
      function_(function),
      flow_(flow),
      loopWrites_(effects.writesOfLoops(function, flow)),
      versionsOf_(function.blocks.size()),
      versions_(1) {
  table_.reserve(function.values.size());
}

std::size_t Numbering::HashOfExpression::operator()(const Expression& expression) const noexcept {
  constexpr std::size_t kPrime = 1'000'003;
  std::size_t hash = indexOf(expression.opcode);
  for (const std::uint32_t part : {expression.field, indexOf(expression.left), expression.right}) {
    hash = hash * kPrime + part;
  }
  return hash;
}

void Numbering::enterBlock(BlockId block) {
  block_ = block;
  ownsVersions_ = false;
  if (flow_.isHeader(block)) {
    versionsOf_[block] = versionsOf_[flow_.dominatorOf(block)];
    renew(loopWrites_[flow_.loopOf(block)]);
  } else if (block != ir::kEntry) {
    const auto& predecessors = function_[block].predecessors;
    versionsOf_[block] = versionsOf_[predecessors[0]];
    FieldSet differing = 0;
    for (const BlockId predecessor : predecessors) differing |= differingFields(predecessors[0], predecessor);
    renew(differing);
  }
  writtenInBlock_ = 0;
}

FieldSet Numbering::differingFields(BlockId one, BlockId other) const {
  if (versionsOf_[one] == versionsOf_[other]) return 0;
  FieldSet differing = 0;
  for (FieldSet rest = everWritten_; rest != 0; rest &= rest - 1) {
    const int bit = std::countr_zero(rest);
    if (versions_[versionsOf_[one]][bit] != versions_[versionsOf_[other]][bit]) differing |= FieldSet{1} << bit;
  }
  return differing;
}

void Numbering::renew(FieldSet fields) {
  if (fields == 0) return;
  if (!ownsVersions_) {
    versions_.push_back(versions_[versionsOf_[block_]]);
    versionsOf_[block_] = static_cast<std::uint32_t>(versions_.size() - 1);
    ownsVersions_ = true;
  }
  writtenInBlock_ |= fields;
  everWritten_ |= fields;
  ++latestVersion_;
  for (FieldSet rest = fields; rest != 0; rest &= rest - 1) versions_.back()[std::countr_zero(rest)] = latestVersion_;
}

Numbering::Expression Numbering::loadAtEndOf(BlockId block, FieldId field, ValueId object) const {
  return {Opcode::Load, indexOf(field), object, versions_[versionsOf_[block]][bitOf(field)]};
}

ValueId Numbering::availableIn(BlockId block, const Expression& expression) const {
  const auto found = table_.find(expression);
  return found != table_.end() && flow_.dominates(found->second.block, block) ? found->second.value : ir::kNoValue;
}

ValueId Numbering::number(ValueId id) {
  const ir::Instruction& instruction = function_[id];
  ValueId left = instruction.operands[0];
  ValueId right = instruction.operands.back();
  // Addition and multiplication commute, so their operands are put in one order.
  if (!instruction.is(Opcode::Subtract) && right < left) std::swap(left, right);
  const Expression expression = instruction.is(Opcode::Load) ? loadAtEndOf(block_, instruction.field(), left)
                                                             : Expression{instruction.opcode, 0, left, indexOf(right)};
  const auto [place, isNew] = table_.try_emplace(expression);
  if (isNew || !flow_.dominates(place->second.block, block_)) place->second = {id, block_};
  return place->second.value;
}

ir::Operands Numbering::valuesOnEntry(const ir::Instruction& load) {
  const auto& predecessors = function_[block_].predecessors;
  const ir::Instruction& object = function_[load.operands[0]];
  const bool differsByPath = object.block == block_;
  if (predecessors.size() < 2 || flow_.isHeader(block_) || (writtenInBlock_ & setOf(load.field())) != 0) return {};
  if (differsByPath && !object.is(Opcode::Phi)) return {};
  ir::Operands values;
  for (std::uint32_t edge = 0; edge < predecessors.size(); ++edge) {
    const ValueId base = differsByPath ? function_.resolve(object.operands[edge]) : load.operands[0];
    values.add(availableIn(predecessors[edge], loadAtEndOf(predecessors[edge], load.field(), base)));
    if (values.back() == ir::kNoValue) return {};
  }
  return values;
}

bool Numbering::noteStore(const ir::Instruction& store) {
  const ValueId object = store.operands[0];
  if (availableIn(block_, loadAtEndOf(block_, store.field(), object)) == store.operands[1]) return false;
  // No other reference can lead to a new object yet.
  if (!store.zeroes) renew(setOf(store.field()));
  writtenInBlock_ |= setOf(store.field());
  table_[loadAtEndOf(block_, store.field(), object)] = {store.operands[1], block_};
  return true;
}

}  // namespace djc::opt
