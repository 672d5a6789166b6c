// Effects flow up the call graph, from callees to callers, and counts of calls flow down it.
#include "codegen/opt/effects.h"

namespace djc::opt {
namespace {

Effect ofOwn(const ir::Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::Load: return {.reads = setOf(instruction.field())};
    case Opcode::Store: return {.writes = setOf(instruction.field()), .isPure = false};
    case Opcode::Allocate: return {.claimsMemory = true, .isPure = false};
    case Opcode::Read:
    case Opcode::Print: return {.isPure = false};
    default: return {};
  }
}

}  // namespace

Effects::Effects(const ir::Module& module, const ir::CallGraph& graph)
    : graph_(graph), components_(graph.components.size()) {
  for (const ir::ComponentId id : graph.components.ids()) {
    components_[id].claimsMemory = graph.components[id].isRecursive;
    for (const ir::ComponentId callee : graph.components[id].callees) components_[id] |= components_[callee];
    for (const MethodId method : graph.components[id].methods) {
      const ir::Function& function = module.functions[method];
      function.forEachValue([&](ValueId value) { components_[id] |= ofOwn(function[value]); });
    }
  }
}

Effect Effects::of(const ir::Function& function, const ir::Instruction& instruction) const {
  if (!instruction.isCall()) return ofOwn(instruction);
  const ir::ComponentId callee = graph_.calledBy(instruction);
  Effect effect = components_[callee];
  if (callee == graph_.componentOf(function.method)) effect |= {.reads = kAllFields, .writes = kAllFields};
  return effect;
}

IdVector<ir::LoopId, FieldSet> Effects::writesOfLoops(const ir::Function& function, const ir::Flow& flow) const {
  IdVector<ir::LoopId, FieldSet> writes(flow.loops.size());
  for (const BlockId block : flow.order) {
    if (flow.loopOf(block) == ir::kNoLoop) continue;
    for (const ValueId id : function[block].code) writes[flow.loopOf(block)] |= of(function, function[id]).writes;
  }
  for (const ir::LoopId id : flow.loops.idsBackward()) writes[flow.loops[id].parent] |= writes[id];
  return writes;
}

IdVector<MethodId, bool> findMethodsThatRunOnce(const ir::Module& module, const ir::CallGraph& graph) {
  IdVector<MethodId, std::uint32_t> runs(module.functions.size());  // Any number above 1 means "many".
  IdVector<MethodId, bool> once(module.functions.size());
  for (const ir::ComponentId id : graph.components.idsBackward()) {
    for (const MethodId method : graph.components[id].methods) {
      const ir::Function& function = module.functions[method];
      once[method] = runs[method] <= 1 && !graph.components[id].isRecursive && !graph.isDispatched(method);
      const auto flow = once[method] ? std::make_optional<ir::Flow>(function) : std::nullopt;
      function.forEachValue([&](ValueId value) {
        const ir::Instruction& call = function[value];
        if (!call.is(Opcode::Call)) return;
        const bool isMadeOnce = flow && flow->loopOf(call.block) == ir::kNoLoop;
        runs[call.method()] += isMadeOnce ? 1 : 2;
      });
    }
  }
  return once;
}

}  // namespace djc::opt
