// Interprocedural constant propagation (Callahan, Cooper, Kennedy and Torczon), in its simplest form: tells a method
// what all its callers agree on, which is that an argument is one constant, or that it is not null.
//
//     main:  call C.m @2, 10, v0
//            call C.m @2, 10, v1
//
//     C.m:   v1 = parameter 1                 C.m:  v2 = parameter 2
//            v2 = parameter 2          =>           v3 = multiply 10, v2
//            v3 = multiply v1, v2
//
// An argument that a recursion passes on unchanged agrees with whatever the other callers pass. unused_data.cpp then
// takes the constant arguments out of the calls.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// What the calls seen so far pass for one parameter.
struct Agreement {
  ir::Range values = ir::kEmptyRange;
  bool nonNull = true;
};

// By CallGraph::conventionOf(), since a dispatch may reach any method of its family.
using Agreements = IdVector<MethodId, std::vector<Agreement>>;

void noteCall(const ir::CallGraph& graph, const ir::Function& caller, const ir::Instruction& call,
              Agreements& agreements) {
  const MethodId callee = graph.conventionOf(call.method());
  const bool isRecursive = callee == graph.conventionOf(caller.method);
  agreements[callee].resize(call.arguments().size());
  for (std::uint32_t index = 0; index < call.arguments().size(); ++index) {
    const ir::Instruction& argument = caller[call.operands[index]];
    if (isRecursive && argument.is(Opcode::Parameter) && argument.immediate == index) continue;
    Agreement& agreement = agreements[callee][index];
    const ir::Range values =
        argument.is(Opcode::Constant) ? ir::Range{argument.immediate, argument.immediate} : ir::Range{};
    agreement.values = agreement.values | values;
    agreement.nonNull &= index < ir::kTrackedArguments && (call.nonNullArguments & (1U << index)) != 0;
  }
}

// Returns whether that was news.
bool tell(ir::Function& function, ValueId parameter, const Agreement& agreement) {
  if (agreement.values.isSingle()) {
    function.replace(parameter, function.constant(agreement.values.low, function[parameter].kind));
    return true;
  }
  if (!agreement.nonNull || function[parameter].kind != ir::Kind::Reference || function[parameter].nonNull) {
    return false;
  }
  function[parameter].nonNull = true;
  return true;
}

}  // namespace

Methods propagateArguments(Context& context) {
  Agreements agreements(context.module.functions.size());
  for (const ir::Function& caller : context.module.functions) {
    caller.forEachValue([&](ValueId id) {
      if (caller[id].isCall()) noteCall(context.graph, caller, caller[id], agreements);
    });
  }

  Methods changed;
  for (ir::Function& function : context.module.functions) {
    bool learnt = false;
    function.forEachValue([&](ValueId id) {
      if (!function[id].is(Opcode::Parameter)) return;
      learnt |= tell(function, id, agreements[context.graph.conventionOf(function.method)][function[id].immediate]);
    });
    if (learnt) changed.push_back(function.method);
  }
  return changed;
}

}  // namespace djc::opt
