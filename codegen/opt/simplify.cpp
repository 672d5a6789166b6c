// The main scalar optimisations, in one walk down the dominator tree that rewrites each instruction with all that is
// known where it stands.
//
//     b0:  v2 = load Box.value p0                b0:  v2 = load Box.value p0
//          if-less v2, 10 -> b1 b4                    if-less v2, 10 -> b1 b4
//     b1:  v3 = load Box.value p0         =>     b1:  print v2
//          if-less v3, 20 -> b2 b3
//     b2:  print v3
//
// Three analyses share the walk, because each feeds the others:
// - Value ranges (facts.h) do the work of constant propagation, null-check elimination and devirtualisation.
// - Value numbering (numbering.h) finds repeated arithmetic and loads.
// - Jump threading (threading.h) follows what is known across joins.
//
// A block is visited after all its predecessors, except those that close a loop. So nothing is assumed of a loop's
// phis, and what is learnt of them is left for another walk.
#include <utility>

#include "codegen/opt/numbering.h"
#include "codegen/opt/passes.h"
#include "codegen/opt/threading.h"

namespace djc::opt {
namespace {

struct Simplified {
  bool learnt = false;         // Paths were separated or a loop was understood, so another walk may find more.
  bool devirtualised = false;  // A dispatch became a call, which may now be inlined.
};

class Simplifier {
 public:
  Simplifier(const ir::Module& module, const Effects& effects, ir::Function& function)
      : module_(module),
        function_(function),
        flow_(function),
        facts_(module, function),
        numbering_(effects, function, flow_),
        threader_(function, flow_),
        reached_(function.blocks.size()),
        arriving_(function.values.size(), ir::kEmptyRange),
        checked_(function.values.size()),
        nonNullInto_(function.blocks.size()) {}

  Simplified run() {
    ir::DominatorScopes scopes(flow_);
    reached_[ir::kEntry] = true;
    for (const BlockId block : flow_.dominatorOrder()) {
      facts_.forgetSince(scopes.enter(block, facts_.size()));
      if (reached_[block]) {
        visit(block);
      } else {
        haltAt(block, 0);
      }
    }
    for (const ir::Loop& loop : flow_.loops) markNonNullPhis(loop.header);
    result_.learnt |= threader_.apply();
    return result_;
  }

 private:
  void visit(BlockId block) {
    const auto& predecessors = function_[block].predecessors;
    if (predecessors.size() == 1 && predecessors[0] == flow_.dominatorOf(block)) {
      facts_.assumeEdge(predecessors[0], block);
    }
    for (const ValueId object : nonNullInto_[block]) facts_.narrow(object, kNotZero);
    numbering_.enterBlock(block);
    threader_.enterBlock(block);
    for (std::uint32_t index = 0; index < function_[block].code.size(); ++index) {
      const ValueId id = function_[block].code[index];
      for (ValueId& operand : function_[id].operands) operand = function_.resolve(operand);
      rewrite(id, index);
    }
    for (const BlockId successor : function_[block].successors) passEdge(block, successor);
  }

  void rewrite(ValueId id, std::uint32_t index) {
    switch (function_[id].opcode) {
      case Opcode::Phi: return rewritePhi(id);
      case Opcode::Add:
      case Opcode::Subtract:
      case Opcode::Multiply: return rewriteArithmetic(id);
      case Opcode::ClassOf: return rewriteClassOf(id);
      case Opcode::Load: return rewriteLoad(id, index);
      case Opcode::Store:
        if (!numbering_.noteStore(function_[id])) function_.remove(id);
        return;
      case Opcode::CheckNull: return rewriteCheck(id, index);
      case Opcode::Dispatch: devirtualise(function_[id]); [[fallthrough]];
      case Opcode::Call: return noteCall(function_[id]);
      case Opcode::BranchLess:
      case Opcode::BranchEqual:
      case Opcode::Switch: return dropImpossibleSuccessors(function_[id].block);
      default: return;
    }
  }

  bool reuseEarlier(ValueId id) {
    const ValueId earlier = numbering_.number(id);
    if (earlier != id) function_.replace(id, earlier);
    return earlier != id;
  }

  // Notes the value's range, or makes it a constant if the range is one number.
  void settle(ValueId id, ir::Range range) {
    // On a path that is never taken, a reference can be narrowed down to an address between two objects.
    const bool canExist =
        function_[id].kind != ir::Kind::Reference || range.low == 0 || module_.staticObjectAt(range.low) != nullptr;
    if (range.isSingle() && canExist) return function_.replace(id, function_.constant(range.low, function_[id].kind));
    facts_.narrow(id, range);
  }

  // What comes round a loop is not known yet at its header.
  void rewritePhi(ValueId id) {
    if (removeIfTrivial(function_, id) || flow_.isHeader(function_[id].block)) return;
    settle(id, arriving_[id]);
  }

  // For the next walk to use.
  void markNonNullPhis(BlockId header) {
    for (const ValueId phi : function_.phis(header)) {
      ir::Instruction& instruction = function_[phi];
      if (instruction.kind != ir::Kind::Reference || instruction.nonNull || arriving_[phi].low == 0) continue;
      instruction.nonNull = true;
      result_.learnt |= checked_[phi];
    }
  }

  void rewriteArithmetic(ValueId id) {
    ir::Instruction& instruction = function_[id];
    ir::Operands& operands = instruction.operands;
    if (!instruction.is(Opcode::Subtract) && function_.isConstant(operands[0])) std::swap(operands[0], operands[1]);
    if (function_.isConstant(operands[1], instruction.is(Opcode::Multiply) ? 1 : 0)) {
      return function_.replace(id, operands[0]);
    }
    if (instruction.is(Opcode::Multiply) && function_.isConstant(operands[1], 2)) {
      instruction.opcode = Opcode::Add;  // It needs no register for the 2.
      operands[1] = operands[0];
    }
    const ir::Range range = facts_.rangeOfResult(instruction);
    if (range.isSingle() || !reuseEarlier(id)) settle(id, range);
  }

  // The class of a new object, of a static object and of null is known.
  void rewriteClassOf(ValueId id) {
    const ir::Instruction& object = function_[function_[id].operands[0]];
    if (!object.is(Opcode::Allocate) && !object.is(Opcode::Constant)) {
      reuseEarlier(id);
      return;
    }
    ClassId classId{object.immediate};  // Null's number is Object's.
    if (object.is(Opcode::Constant) && object.immediate != 0) {
      classId = module_.staticObjectAt(object.immediate)->classId;
    }
    function_.replace(id, function_.constant(module_.symbols.classes[classId].preorder));
  }

  // A load that every path into the block has already made, or has just stored, becomes a phi.
  void rewriteLoad(ValueId id, std::uint32_t index) {
    if (reuseEarlier(id)) return;
    ir::Operands values = numbering_.valuesOnEntry(function_[id]);
    if (values.empty()) return;
    function_[id].opcode = Opcode::Phi;
    function_[id].operands = std::move(values);
    ir::Code& code = function_[function_[id].block].code;
    std::rotate(code.begin(), code.begin() + index, code.begin() + index + 1);
  }

  void rewriteCheck(ValueId id, std::uint32_t index) {
    const ValueId object = function_[id].operands[0];
    const ir::Range range = facts_.rangeOf(object);
    if (range.low > 0) return function_.remove(id);
    if (range.high == 0) return haltAt(function_[id].block, index);
    facts_.narrow(object, kNotZero);
    checked_[object] = true;
  }

  // Ends the block with the failure of the check at `index`. An unreachable block ends the same way.
  void haltAt(BlockId block, std::uint32_t index) {
    const Origin origin = function_[function_[block].code[index]].origin;
    function_.removeSuccessors(block);
    function_[block].code.truncate(index);
    function_.append(block,
                     {.opcode = Opcode::Halt, .immediate = indexOf(HaltCode::NullDereference), .origin = origin});
  }

  // arguments.cpp will want to know which arguments are not null.
  void noteCall(ir::Instruction& call) {
    numbering_.noteCall(call);
    for (std::uint32_t index = 0; index < std::min(call.operands.size(), ir::kTrackedArguments); ++index) {
      if (facts_.rangeOf(call.operands[index]).low > 0) call.nonNullArguments |= 1U << index;
    }
  }

  // A dispatch whose possible classes all share one method is a direct call.
  void devirtualise(ir::Instruction& call) {
    const auto runs = module_.hierarchy.runsOf(call.method(), facts_.rangeOf(call.operands.back()));
    if (runs.size() != 1) return;
    call.opcode = Opcode::Call;
    call.immediate = indexOf(runs[0].target);
    call.operands.truncate(call.operands.size() - 1);
    result_.devirtualised = true;
  }

  void dropImpossibleSuccessors(BlockId block) {
    ir::Instruction& last = function_.terminator(block);
    const ir::Range possible = facts_.possibleSuccessors(block, last.operands[0], last.operands.back());
    if (possible.isSingle()) return function_.keepOnlySuccessor(block, function_[block].successors[possible.low]);
    if (last.isBranch()) return;
    const auto cases = std::exchange(function_[block].successors, {});
    for (std::uint32_t index = 0; index < cases.size(); ++index) {
      if (possible.low <= index && index <= possible.high) {
        function_[block].successors.add(cases[index]);
      } else {
        function_.removePredecessor(cases[index], block);
      }
    }
    last.firstRun += possible.low;
  }

  // Takes what is known at the end of `from` on to a join, which the dominator tree would not do.
  void passEdge(BlockId from, BlockId to) {
    const bool isFirst = !reached_[to];
    reached_[to] = true;
    if (function_.phis(to).empty() && function_[to].predecessors.size() == 1) return;
    const std::size_t before = facts_.size();
    facts_.assumeEdge(from, to);
    feedPhis(from, to);
    if (isFirst && !flow_.isHeader(to)) nonNullInto_[to] = facts_.latestNonNull();
    nonNullInto_[to].removeIf([&](ValueId object) { return facts_.rangeOf(object).low == 0; });
    if (function_[to].predecessors.size() > 1) threader_.consider(from, to, facts_);
    facts_.forgetSince(before);
  }

  void feedPhis(BlockId from, BlockId to) {
    const auto phis = function_.phis(to);
    const std::uint32_t edge = phis.empty() ? 0 : function_[to].predecessors.find(from);
    for (const ValueId id : phis) {
      ir::Instruction& phi = function_[id];
      if (!phi.is(Opcode::Phi)) continue;
      const ir::Range range = facts_.rangeOf(function_.resolve(phi.operands[edge]));
      arriving_[id] = arriving_[id] | range;
      // The edge into a loop is passed before those that go round it.
      if (!flow_.isBackEdge(from, to)) {
        phi.nonNullLater = true;
      } else if (range.low == 0) {
        phi.nonNullLater = false;
      }
    }
  }

  const ir::Module& module_;
  ir::Function& function_;
  ir::Flow flow_;  // Edges only go away during the walk, so what it says of dominance stays true.
  Facts facts_;
  Numbering numbering_;
  Threader threader_;
  IdVector<BlockId, bool> reached_;
  IdVector<ValueId, ir::Range> arriving_;        // For each phi, over the edges passed so far.
  IdVector<ValueId, bool> checked_;              // Some null check of it remains.
  IdVector<BlockId, ir::Operands> nonNullInto_;  // What every edge passed so far has found not to be null.
  Simplified result_;
};

}  // namespace

bool simplify(Context& context, ir::Function& function) {
  // Each walk takes linear time, and a fourth seldom finds anything.
  constexpr int kMostWalks = 3;
  for (int walk = 1;; ++walk) {
    const Simplified result = Simplifier(context.module, context.effects, function).run();
    if (result.devirtualised) context.mayHaveCallsToInline[function.method] = true;
    if (!result.learnt || walk == kMostWalks) return true;
    tidy(function);
  }
}

}  // namespace djc::opt
