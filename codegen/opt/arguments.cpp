// Tells a method what all its callers agree on: that an argument is one constant, or that it is not null.
//
// An argument that a recursion passes on unchanged agrees with whatever the other callers pass.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

struct Agreement {
  ir::Range constants = ir::kEmptyRange;
  bool nonNull = true;
};

void notePassed(const ir::Function& caller, const ir::Instruction& call, std::uint32_t index, Agreement& agreement) {
  const ir::Instruction& argument = caller[call.operands[index]];
  agreement.constants =
      agreement.constants |
      (argument.is(Opcode::Constant) ? ir::Range{argument.immediate, argument.immediate} : ir::Range{});
  agreement.nonNull &= index < ir::kTrackedArguments && (call.nonNullArguments >> index & 1U) != 0;
}

}  // namespace

Methods propagateArguments(Context& context) {
  ir::Module& module = context.module;
  const ir::CallGraph& graph = context.graph;
  IdVector<MethodId, std::vector<Agreement>> agreements(module.functions.size());
  for (const ir::Function& caller : module.functions) {
    caller.forEachValue([&](ValueId id) {
      const ir::Instruction& call = caller[id];
      if (!call.isCall()) return;
      const MethodId callee = graph.conventionOf(call.method());
      agreements[callee].resize(call.arguments().size());
      for (std::uint32_t index = 0; index < call.arguments().size(); ++index) {
        const ir::Instruction& argument = caller[call.operands[index]];
        const bool isPassedOn = callee == graph.conventionOf(caller.method) && argument.is(Opcode::Parameter) &&
                                argument.immediate == index;
        if (!isPassedOn) notePassed(caller, call, index, agreements[callee][index]);
      }
    });
  }

  Methods changed;
  for (ir::Function& function : module.functions) {
    bool learnt = false;
    function.forEachValue([&](ValueId id) {
      if (!function[id].is(Opcode::Parameter)) return;
      const Agreement& agreement = agreements[graph.conventionOf(function.method)][function[id].immediate];
      if (agreement.constants.isSingle()) {
        function.replace(id, function.constant(agreement.constants.low, function[id].kind));
        learnt = true;
      } else if (agreement.nonNull && function[id].kind == ir::Kind::Reference && !function[id].nonNull) {
        function[id].nonNull = true;
        learnt = true;
      }
    });
    if (learnt) changed.push_back(function.method);
  }
  return changed;
}

}  // namespace djc::opt
