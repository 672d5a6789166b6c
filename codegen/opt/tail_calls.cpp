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
  return last.is(Opcode::Return) && last.operands[0] == call && function.callsItself(call);
}

// Whether the method returns at once when `parameter` is 0, and each tail call makes it smaller.
bool countsDown(const ir::Function& function, ValueId parameter, const std::vector<BlockId>& tails) {
  const ir::Instruction& test = function.terminator(ir::kEntry);
  if (!test.isBranch()) return false;
  std::array<Word, 2> sides{};  // The test's operands when the parameter is 0.
  for (unsigned side = 0; side < 2; ++side) {
    if (test.operands[side] != parameter && !function.isConstant(test.operands[side])) return false;
    if (test.operands[side] != parameter) sides[side] = function[test.operands[side]].immediate;
  }
  const bool holds = test.is(Opcode::BranchLess) ? sides[0] < sides[1] : sides[0] == sides[1];
  const ir::Block& atZero = function[function[ir::kEntry].successors[holds ? 0 : 1]];
  return atZero.successors.empty() && !endsInTailCall(function, atZero) &&
         std::ranges::all_of(tails, [&](BlockId tail) {
           const ir::Instruction& call = function[function.terminator(tail).operands[0]];
           const ir::Instruction& next = function[call.operands[function[parameter].immediate]];
           return next.is(Opcode::Subtract) && next.operands[0] == parameter && function.isConstant(next.operands[1]) &&
                  !function.isConstant(next.operands[1], 0);
         });
}

// The count is left out only if the loop is sure to end, and each time round makes another call that does use stack.
bool mayGoUncounted(const ir::Function& function, const std::vector<ValueId>& parameters,
                    const std::vector<BlockId>& tails) {
  const auto callsTwice = [&](BlockId tail) {
    return std::ranges::count_if(function[tail].code, [&](ValueId id) { return function.callsItself(id); }) > 1;
  };
  return std::ranges::all_of(tails, callsTwice) &&
         std::ranges::any_of(parameters, [&](ValueId parameter) { return countsDown(function, parameter, tails); });
}

}  // namespace

bool loopTailCalls(Context& context, ir::Function& function) {
  std::vector<BlockId> tails;
  for (const BlockId block : function.blocks.ids()) {
    if (endsInTailCall(function, function[block])) tails.push_back(block);
  }
  if (tails.empty()) return false;
  context.module.scopes[ScopeId{indexOf(function.method)}].loops = true;

  // Each parameter becomes a phi, fed at first by a new parameter.
  ir::Code& code = function[ir::kEntry].code;
  const auto rest =
      std::stable_partition(code.begin(), code.end(), [&](ValueId id) { return function[id].is(Opcode::Parameter); });
  const std::vector<ValueId> parameters(code.begin(), rest);
  const bool counts = !mayGoUncounted(function, parameters, tails);
  const BlockId header = function.splitBlock(ir::kEntry, 0);
  for (const ValueId id : parameters) {
    const ValueId incoming = function.append(ir::kEntry, function[id]);
    function[id].opcode = Opcode::Phi;
    function[id].operands = {incoming};
  }
  function.appendJump(ir::kEntry, header);
  const ValueId depth = function.prepend(
      header, {.opcode = Opcode::Phi, .kind = ir::Kind::Number, .operands = {function.constant(kDeepestRecursion)}});

  for (const BlockId tail : tails) {
    const BlockId block = tail == ir::kEntry ? header : tail;
    function[block].code.truncate(function[block].code.size() - 1);
    const ValueId id = function[block].code.back();
    ir::Instruction& call = function[id];
    for (const ValueId parameter : parameters) {
      function[parameter].operands.add(call.operands[function[parameter].immediate]);
    }
    call = {.opcode = counts ? Opcode::CountDepth : Opcode::Copy,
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
