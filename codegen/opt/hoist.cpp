// Loop-invariant code motion: each instruction moves to the quietest place before a loop that it does not vary in.
//
// A load may move above its null check. DISM has no protected memory, so a load through null, or from an object of the
// wrong class, only yields rubbish that the program will not use. What must not happen is a load through that rubbish,
// or one that runs off the end of memory.
#include "codegen/ir/frequency.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

bool isSafeEarly(const ir::Module& module, const IdVector<ValueId, bool>& mayBeRubbish,
                 const ir::Instruction& instruction, FieldSet written) {
  switch (instruction.opcode) {
    case Opcode::Add:
    case Opcode::Subtract:
    case Opcode::Multiply: return true;
    case Opcode::Load:
      // The red zone lies between any object and the end of memory.
      if ((written & setOf(instruction.field())) != 0 ||
          module.symbols.fields[instruction.field()].slot >= layout::kRedZone)
        return false;
      [[fallthrough]];
    case Opcode::ClassOf: return !mayBeRubbish[instruction.operands[0]];
    default: return false;
  }
}

}  // namespace

bool hoistInvariants(const ir::Module& module, const Effects& effects, ir::Function& function) {
  const ir::Flow flow(function);
  if (flow.loops.size() == 1) return false;
  const ir::Frequencies frequencies(function, flow);
  const auto writes = effects.writesOfLoops(function, flow);
  IdVector<ValueId, bool> mayBeRubbish(function.values.size());
  bool changed = false;
  for (const BlockId block : flow.order) {
    if (flow.loopOf(block) == ir::kNoLoop) continue;
    function[block].code.removeIf([&](ValueId id) {
      ir::Instruction& instruction = function[id];
      BlockId best = block;
      for (ir::LoopId outer = flow.loopOf(block); outer != ir::kNoLoop; outer = flow.loops[outer].parent) {
        const ir::Loop& loop = flow.loops[outer];
        const auto varies = [&](ValueId operand) {
          return !function.isConstant(operand) && flow.contains(loop, function[operand].block);
        };
        // Across a recursive call, a value costs more to keep than to compute again.
        if (writes[outer] == kAllFields || !isSafeEarly(module, mayBeRubbish, instruction, writes[outer]) ||
            std::ranges::any_of(instruction.operands, varies))
          break;
        if (frequencies[loop.preheader] < frequencies[best]) best = loop.preheader;
      }
      if (best == block) return false;
      mayBeRubbish[id] = instruction.is(Opcode::Load) && !module.hasFixedAddress(function, instruction);
      instruction.block = best;
      function[best].code.insert(function[best].code.size() - 1, id);
      return changed = true;
    });
  }
  return changed;
}

}  // namespace djc::opt
