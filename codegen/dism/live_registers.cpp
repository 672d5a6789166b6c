// A set of registers is one byte, so the plain backward iteration is quick. A dead instruction keeps nothing alive.
#include "codegen/dism/live_registers.h"

#include <utility>

namespace djc::machine {
namespace {

bool isDead(const Instruction& instruction) {
  return fieldsOf(instruction.operation).writesA && (instruction.liveAfter & setOf(instruction.a)) == 0 &&
         !instruction.is(Operation::Read);
}

RegisterSet liveBefore(const Context& context, const Instruction& instruction) {
  RegisterSet live = instruction.liveAfter;
  if (isDead(instruction)) return live;
  const Fields fields = fieldsOf(instruction.operation);
  if (fields.writesA) live &= ~setOf(instruction.a);
  if (instruction.isCall()) live &= ~instruction.extra;
  if (fields.readsA) live |= setOf(instruction.a);
  if (fields.readsB) live |= setOf(instruction.b);
  if (fields.readsC) live |= setOf(instruction.c);
  return (live | conventionalReadsOf(context, instruction)) & context.allocatable();
}

}  // namespace

RegisterSet conventionalReadsOf(const Context& context, const Instruction& instruction) {
  if (instruction.isCall()) return argumentRegisters(context.function[instruction.source].arguments().size());
  const bool returnsValue =
      instruction.is(Operation::Return) && context.function[instruction.source].operands.size() > 1;
  return returnsValue ? setOf(instruction.b) : 0;
}

IdVector<BlockId, RegisterSet> findLiveRegisters(const Context& context, Function& function) {
  IdVector<BlockId, RegisterSet> liveIn(function.blocks.size());
  for (bool isFirst = true, changed = true; std::exchange(changed, false); isFirst = false) {
    for (auto id = function.order.rbegin(); id != function.order.rend(); ++id) {
      Block& block = function.blocks[*id];
      RegisterSet live = 0;
      for (const BlockId successor : block.successors) live |= liveIn[successor];
      if (!isFirst && block.code.back().liveAfter == live) continue;
      for (auto instruction = block.code.rbegin(); instruction != block.code.rend(); ++instruction) {
        instruction->liveAfter = live;
        live = liveBefore(context, *instruction);
      }
      changed |= std::exchange(liveIn[*id], live) != live;
    }
  }
  for (Block& block : function.blocks) std::erase_if(block.code, isDead);
  return liveIn;
}

}  // namespace djc::machine
