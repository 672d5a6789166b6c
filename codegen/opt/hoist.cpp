// Loop-invariant code motion: computes before a loop what would be the same in every round.
//
//     loop:  v3 = multiply v1, v2                     v3 = multiply v1, v2
//            check-null p4                            v5 = load Box.value p4
//            v5 = load Box.value p4       =>   loop:  check-null p4
//            print v5                                 print v5
//
// Each instruction moves to the least frequent of the preheaders of the loops that it does not vary in.
//
// A load may move above its null check, and is then *speculated*. DISM has no protected memory, so a load through null,
// or from an object of the wrong class, only yields a wrong value that the program will not go on to use. What must not
// happen is a load through that wrong value, or one that runs off the end of memory.
#include "codegen/ir/frequency.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// Trying every loop of a deep nest for each instruction would take quadratic time, and would gain next to nothing.
constexpr std::uint32_t kMostLoopsLeft = 8;

class Hoister {
 public:
  Hoister(const ir::Module& module, const Effects& effects, ir::Function& function, const ir::Flow& flow)
      : module_(module),
        function_(function),
        flow_(flow),
        frequencies_(function, flow),
        writes_(effects.writesOfLoops(function, flow)),
        isSpeculated_(function.values.size()) {}

  bool run() {
    for (const BlockId block : flow_.order) {
      if (flow_.loopOf(block) != ir::kNoLoop) function_[block].code.removeIf([&](ValueId id) { return hoist(id); });
    }
    return changed_;
  }

 private:
  bool isSafeEarly(const ir::Instruction& instruction, FieldSet written) const {
    switch (instruction.opcode) {
      case Opcode::Add:
      case Opcode::Subtract:
      case Opcode::Multiply: return true;
      case Opcode::ClassOf: return !isSpeculated_[instruction.operands[0]];
      case Opcode::Load:
        // The red zone lies between any object and the end of memory.
        return (written & setOf(instruction.field())) == 0 && !isSpeculated_[instruction.operands[0]] &&
               module_.symbols.fields[instruction.field()].slot < layout::kRedZone;
      default: return false;
    }
  }

  bool canLeave(const ir::Instruction& instruction, ir::LoopId loop) const {
    const auto varies = [&](ValueId operand) {
      return !function_.isConstant(operand) && flow_.contains(flow_.loops[loop], function_[operand].block);
    };
    // A loop that writes everything has a recursive call, across which a value costs more to keep than to compute.
    return writes_[loop] != kAllFields && isSafeEarly(instruction, writes_[loop]) &&
           std::ranges::none_of(instruction.operands, varies);
  }

  // Returns whether the instruction moved.
  bool hoist(ValueId id) {
    ir::Instruction& instruction = function_[id];
    BlockId best = instruction.block;
    ir::LoopId loop = flow_.loopOf(best);
    for (std::uint32_t left = 0; left < kMostLoopsLeft && loop != ir::kNoLoop && canLeave(instruction, loop); ++left) {
      const BlockId preheader = flow_.loops[loop].preheader;
      if (frequencies_[preheader] < frequencies_[best]) best = preheader;
      loop = flow_.loops[loop].parent;
    }
    if (best == instruction.block) return false;
    isSpeculated_[id] = instruction.is(Opcode::Load) && !module_.hasFixedAddress(function_, instruction);
    instruction.block = best;
    function_[best].code.insert(function_[best].code.size() - 1, id);
    changed_ = true;
    return true;
  }

  const ir::Module& module_;
  ir::Function& function_;
  const ir::Flow& flow_;
  ir::Frequencies frequencies_;
  IdVector<ir::LoopId, FieldSet> writes_;
  IdVector<ValueId, bool> isSpeculated_;
  bool changed_ = false;
};

}  // namespace

bool hoistInvariants(Context& context, ir::Function& function, const ir::Flow& flow) {
  return Hoister(context.module, context.effects, function, flow).run();
}

}  // namespace djc::opt
