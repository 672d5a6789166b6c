// A call to itself whose result a method returns at once becomes a jump back to its start.
//
// A recursion that never ends must still run out of stack, so the loop counts the frames that it would have made.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// More frames than fit in memory under the course's layout.
constexpr Word kDeepestRecursion = 16384;

bool endsInTailCall(const ir::Function& function, const ir::Block& block) {
  if (block.code.size() < 2) return false;
  const ValueId call = block.code[block.code.size() - 2];
  const ir::Instruction& last = function[block.code.back()];
  return last.is(Opcode::Return) && last.operands[0] == call && function[call].is(Opcode::Call) &&
         function[call].method() == function.method;
}

}  // namespace

bool loopTailCalls(ir::Module& module, ir::Function& function) {
  if (std::ranges::none_of(function.blocks, [&](const ir::Block& block) { return endsInTailCall(function, block); }))
    return false;
  module.scopes[ScopeId{indexOf(function.method)}].loops = true;

  // Each parameter becomes a phi, fed at first by a new parameter.
  ir::Code& code = function[ir::kEntry].code;
  const auto rest =
      std::stable_partition(code.begin(), code.end(), [&](ValueId id) { return function[id].is(Opcode::Parameter); });
  const std::vector<ValueId> parameters(code.begin(), rest);
  const BlockId header = function.splitBlock(ir::kEntry, 0);
  for (const ValueId id : parameters) {
    const ValueId incoming = function.append(ir::kEntry, function[id]);
    function[id].opcode = Opcode::Phi;
    function[id].operands = {incoming};
  }
  function.appendJump(ir::kEntry, header);
  const ValueId depth = function.prepend(
      header, {.opcode = Opcode::Phi, .kind = ir::Kind::Number, .operands = {function.constant(kDeepestRecursion)}});

  for (const BlockId block : function.blocks.ids()) {
    if (!endsInTailCall(function, function[block])) continue;
    function[block].code.truncate(function[block].code.size() - 1);
    const ValueId id = function[block].code.back();
    ir::Instruction& call = function[id];
    for (const ValueId parameter : parameters)
      function[parameter].operands.add(call.operands[function[parameter].immediate]);
    call = {.opcode = Opcode::CountDepth,
            .kind = ir::Kind::Number,
            .block = block,
            .origin = call.origin,
            .operands = {depth}};
    function[depth].operands.add(id);
    function.appendJump(block, header, call.origin);
  }
  return true;
}

}  // namespace djc::opt
