// The table is never cleared as the walk backs out of a subtree: an entry counts only where its block dominates.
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
  std::size_t instructions = 0;
  for (const BlockId block : flow.order) instructions += function[block].code.size();
  table_.resize(std::bit_ceil(instructions + instructions / 4 + 1));
}

void Numbering::enterBlock(BlockId block) {
  block_ = block;
  ownsVersions_ = false;
  if (flow_.isHeader(block)) {
    versionsOf_[block] = versionsOf_[flow_.dominatorOf(block)];
    renew(loopWrites_[flow_.loopOf(block)]);
  } else if (block != ir::kEntry) {
    const std::uint32_t first = versionsOf_[block] = versionsOf_[function_[block].predecessors[0]];
    FieldSet differing = 0;
    for (const BlockId predecessor : function_[block].predecessors) {
      for (unsigned bit = 0; versionsOf_[predecessor] != first && bit < kFieldBits; ++bit) {
        differing |= static_cast<FieldSet>(versions_[versionsOf_[predecessor]][bit] != versions_[first][bit]) << bit;
      }
    }
    renew(differing);
  }
  writtenInBlock_ = 0;
}

void Numbering::renew(FieldSet fields) {
  if (fields == 0) return;
  if (!ownsVersions_) {
    versions_.push_back(versions_[versionsOf_[block_]]);
    versionsOf_[block_] = static_cast<std::uint32_t>(versions_.size() - 1);
    ownsVersions_ = true;
  }
  writtenInBlock_ |= fields;
  ++latestVersion_;
  for (; fields != 0; fields &= fields - 1) versions_.back()[std::countr_zero(fields)] = latestVersion_;
}

Numbering::Expression Numbering::loadAtEndOf(BlockId block, FieldId field, ValueId object) const {
  return {Opcode::Load, indexOf(field), object, versions_[versionsOf_[block]][bitOf(field)]};
}

// Each instruction adds at most one entry, so the table never fills.
Numbering::Entry& Numbering::entryFor(const Expression& expression) {
  constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
  std::uint64_t hash = (std::uint64_t{indexOf(expression.left)} << 32U | expression.right) * kMixer;
  hash = (hash + expression.field * 32ULL + static_cast<unsigned>(expression.opcode)) * kMixer >> 32U;
  for (;; ++hash) {
    Entry& entry = table_[hash & (table_.size() - 1)];
    if (entry.value == ir::kNoValue || entry.expression == expression) return entry;
  }
}

ValueId Numbering::availableIn(BlockId block, const Entry& entry) const {
  return entry.value != ir::kNoValue && flow_.dominates(entry.block, block) ? entry.value : ir::kNoValue;
}

ValueId Numbering::number(ValueId id) {
  const ir::Instruction& instruction = function_[id];
  ValueId left = instruction.operands[0];
  ValueId right = instruction.operands.back();
  if (!instruction.is(Opcode::Subtract) && right < left) std::swap(left, right);
  const Expression expression = instruction.is(Opcode::Load) ? loadAtEndOf(block_, instruction.field(), left)
                                                             : Expression{instruction.opcode, 0, left, indexOf(right)};
  Entry& entry = entryFor(expression);
  if (availableIn(block_, entry) == ir::kNoValue) entry = {expression, id, block_};
  return entry.value;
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
    values.add(availableIn(predecessors[edge], entryFor(loadAtEndOf(predecessors[edge], load.field(), base))));
    if (values.back() == ir::kNoValue) return {};
  }
  return values;
}

bool Numbering::noteStore(const ir::Instruction& store) {
  const ValueId object = store.operands[0];
  if (availableIn(block_, entryFor(loadAtEndOf(block_, store.field(), object))) == store.operands[1]) return false;
  // No other reference can lead to a new object yet.
  if (!store.zeroes) renew(setOf(store.field()));
  writtenInBlock_ |= setOf(store.field());
  const Expression expression = loadAtEndOf(block_, store.field(), object);
  entryFor(expression) = {expression, store.operands[1], block_};
  return true;
}

}  // namespace djc::opt
