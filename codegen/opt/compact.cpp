// Renumbers a function's values and blocks, so that those that were deleted leave no gaps.
//
// After inlining and simplifying, most ids belong to deleted code. Every later pass keeps tables that these ids index,
// and a copy of the function takes time for them too. The order of the ids is kept, and so the code does not change.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// Moves the elements that are kept to the front. Returns the new id of each.
template <typename Id, typename Element>
IdVector<Id, Id> closeGaps(IdVector<Id, Element>& elements, const IdVector<Id, std::uint8_t>& isKept) {
  IdVector<Id, Id> newIds(elements.size());
  std::uint32_t count = 0;
  for (const Id id : elements.ids()) {
    if (isKept[id] == 0) continue;
    newIds[id] = Id{count++};
    if (newIds[id] != id) elements[newIds[id]] = std::move(elements[id]);
  }
  elements.resize(count);
  return newIds;
}

void compactValues(ir::Function& function) {
  IdVector<ValueId, std::uint8_t> isKept(function.values.size());
  function.forEachValue([&](ValueId id) { isKept[id] = 1; });
  for (const auto& [key, id] : function.constants) isKept[id] = 1;
  const IdVector<ValueId, ValueId> newIds = closeGaps(function.values, isKept);
  for (auto& [key, id] : function.constants) id = newIds[id];
  for (ir::Instruction& instruction : function.values) {
    for (ValueId& operand : instruction.operands) operand = newIds[operand];
  }
  for (ir::Block& block : function.blocks) {
    for (ValueId& id : block.code) id = newIds[id];
  }
}

void compactBlocks(ir::Function& function) {
  IdVector<BlockId, std::uint8_t> isKept(function.blocks.size());
  for (const BlockId id : function.blocks.ids()) isKept[id] = function[id].code.empty() ? 0 : 1;
  const IdVector<BlockId, BlockId> newIds = closeGaps(function.blocks, isKept);
  for (const BlockId id : function.blocks.ids()) {
    for (const ValueId value : function[id].code) function[value].block = id;
    for (BlockId& neighbour : function[id].predecessors) neighbour = newIds[neighbour];
    for (BlockId& neighbour : function[id].successors) neighbour = newIds[neighbour];
  }
}

}  // namespace

bool compact(Context& /*context*/, ir::Function& function) {
  compactValues(function);
  compactBlocks(function);
  return false;
}

}  // namespace djc::opt
