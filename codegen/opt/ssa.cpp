// SSA construction, as in Cytron, Ferrante, Rosen, Wegman and Zadeck, "Efficiently Computing Static Single Assignment
// Form". Each get of a variable is replaced by the value that was last set, and where paths join, a phi chooses.
//
//     b1:  set x 1                      b1:  jump b3
//          jump b3                      b2:  jump b3
//     b2:  set x 2              =>      b3:  v1 = phi b1: 1, b2: 2
//          jump b3                           print v1
//     b3:  v1 = get x
//          print v1
//
// A variable needs a phi wherever the dominance of one of its definitions ends, which is called its dominance frontier.
// That phi is a definition too. Once the phis are placed, a walk down the dominator tree renames the uses.
#include "codegen/opt/ssa.h"

#include <utility>

#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

using Frontiers = IdVector<BlockId, ir::SmallVector<BlockId>>;

// The next block up the dominator tree that must have `join` in its frontier. Within a loop that has nothing to do
// with the join, only the header must: a definition anywhere in the loop makes a phi there. Listing the other blocks
// too would take quadratic memory for a deep nest of loops.
BlockId skipUnrelatedLoop(const ir::Flow& flow, BlockId block, BlockId join) {
  const ir::Loop& loop = flow.loops[flow.loopOf(block)];
  return flow.contains(loop, join) || flow.contains(loop, flow.dominatorOf(join)) ? block : loop.header;
}

// A join is in the frontier of each block that dominates one of its predecessors, but not the join itself.
Frontiers findFrontiers(const ir::Function& function, const ir::Flow& flow) {
  Frontiers frontiers(function.blocks.size());
  for (const BlockId join : flow.order) {
    for (BlockId block : function[join].predecessors) {
      if (!flow.isReachable(block)) continue;
      while (block != flow.dominatorOf(join)) {
        block = skipUnrelatedLoop(flow, block, join);
        const bool wasClimbedBefore = !frontiers[block].empty() && frontiers[block].back() == join;
        if (wasClimbedBefore) break;
        frontiers[block].add(join);
        block = flow.dominatorOf(block);
      }
    }
  }
  return frontiers;
}

class SsaBuilder {
 public:
  SsaBuilder(ir::Function& function, IdVector<ValueId, Word> variableOf)
      : function_(function), flow_(function), variableOf_(std::move(variableOf)), variables_(function.variableCount) {
    variableOf_.resize(function.values.size(), kNoVariable);
  }

  // Changes nothing, and returns false, if the phis would have more operands than this in all.
  bool run(std::size_t mostOperands = SIZE_MAX) {
    if (flow_.order.size() > 1) {
      for (const BlockId block : flow_.order) findDefinitions(block);
      if (!choosePhis(mostOperands)) return false;
      insertPhis();
    }
    ir::DominatorScopes scopes(flow_);
    for (const BlockId block : flow_.dominatorOrder()) {
      undoDefinitionsSince(scopes.enter(block, definitionLog_.size()));
      for (const ValueId id : function_[block].code) rename(id);
      for (const BlockId successor : function_[block].successors) renamePhiOperands(block, successor);
    }
    function_.variableCount = 0;
    return true;
  }

 private:
  struct Variable {
    ir::SmallVector<BlockId> definitions;
    bool crossesBlocks = false;  // Most do not, and need no phis.
    ir::Kind kind = ir::Kind::Number;
    ValueId current = ir::kNoValue;  // While renaming.
  };
  struct NeededPhi {
    BlockId join;
    Word variable;
  };
  struct Overwritten {
    Word variable;
    ValueId value;
  };

  Word variableOf(ValueId id) const { return indexOf(id) < variableOf_.size() ? variableOf_[id] : kNoVariable; }

  void noteUse(Word index, ValueId value, BlockId block) {
    if (index == kNoVariable) return;
    Variable& variable = variables_[index];
    variable.kind = function_[value].kind;
    if (variable.definitions.empty() || variable.definitions.back() != block) variable.crossesBlocks = true;
  }

  void findDefinitions(BlockId block) {
    for (const ValueId id : function_[block].code) {
      const ir::Instruction& instruction = function_[id];
      const BlockId usedIn = instruction.is(Opcode::Phi) ? ir::kNoBlock : block;  // A phi uses values on the edges.
      for (const ValueId operand : instruction.operands) noteUse(variableOf(operand), operand, usedIn);
      if (instruction.is(Opcode::GetVariable)) noteUse(instruction.immediate, id, block);
      const Word defined = instruction.is(Opcode::SetVariable) ? instruction.immediate : variableOf(id);
      if (defined != kNoVariable) variables_[defined].definitions.add(block);
    }
  }

  BlockId commonDominatorOf(const ir::SmallVector<BlockId>& blocks) const {
    BlockId common = blocks[0];
    for (const BlockId block : blocks) {
      while (!flow_.dominates(common, block)) common = flow_.dominatorOf(common);
    }
    return common;
  }

  bool choosePhis(std::size_t mostOperands) {
    const Frontiers frontiers = findFrontiers(function_, flow_);
    IdVector<BlockId, Word> lastVariableAt(function_.blocks.size(), kNoVariable);
    std::size_t operands = 0;
    for (Word index = 0; index < variables_.size(); ++index) {
      ir::SmallVector<BlockId>& definitions = variables_[index].definitions;
      if (!variables_[index].crossesBlocks || definitions.empty()) continue;
      // The variable is set before it is used, so it is dead wherever control can come without passing this block.
      // Leaving out those phis is what keeps a change to an inner loop from costing time in every loop around it.
      const BlockId top = commonDominatorOf(definitions);
      for (std::uint32_t next = 0; next < definitions.size(); ++next) {
        for (const BlockId join : frontiers[definitions[next]]) {
          if (lastVariableAt[join] == index || !flow_.dominates(top, flow_.dominatorOf(join))) continue;
          lastVariableAt[join] = index;
          definitions.add(join);
          neededPhis_.push_back({join, index});
          operands += function_[join].predecessors.size();
        }
      }
      if (operands > mostOperands) return false;
    }
    return true;
  }

  void insertPhis() {
    IdVector<BlockId, ir::Code> phis(function_.blocks.size());
    for (const auto& [join, variable] : neededPhis_) phis[join].add(createPhi(join, variable));
    for (const BlockId block : flow_.order) {
      if (phis[block].empty()) continue;
      phis[block].append(function_[block].code);
      function_[block].code = std::move(phis[block]);
    }
  }

  // Until it is renamed, a new phi is its own operand, and so a use of its variable like any other.
  ValueId createPhi(BlockId join, Word variable) {
    const ValueId phi = function_.create(join, {.opcode = Opcode::Phi, .kind = variables_[variable].kind});
    for (std::uint32_t edge = 0; edge < function_[join].predecessors.size(); ++edge) function_[phi].operands.add(phi);
    variableOf_.add(variable);
    return phi;
  }

  void define(Word variable, ValueId value) {
    definitionLog_.push_back({variable, variables_[variable].current});
    variables_[variable].current = value;
  }

  // As the walk leaves a block's subtree, its definitions no longer hold.
  void undoDefinitionsSince(std::size_t logSize) {
    while (definitionLog_.size() > logSize) {
      variables_[definitionLog_.back().variable].current = definitionLog_.back().value;
      definitionLog_.pop_back();
    }
  }

  // Only a phi that nothing uses can find its variable not yet set, so any value will do for that.
  ValueId read(Word variable, ir::Kind kind) {
    const ValueId current = variables_[variable].current;
    return current != ir::kNoValue ? current : function_.constant(0, kind);
  }

  void renameOperand(ValueId user, std::uint32_t index) {
    const ValueId operand = function_[user].operands[index];
    if (variableOf(operand) == kNoVariable) return;
    const ValueId current = read(variableOf(operand), function_[operand].kind);
    function_[user].operands[index] = current;
  }

  void rename(ValueId id) {
    if (!function_[id].is(Opcode::Phi)) {
      for (std::uint32_t index = 0; index < function_[id].operands.size(); ++index) renameOperand(id, index);
    }
    if (function_[id].is(Opcode::GetVariable)) {
      function_.replace(id, read(function_[id].immediate, function_[id].kind));
    } else if (function_[id].is(Opcode::SetVariable)) {
      define(function_[id].immediate, function_.resolve(function_[id].operands[0]));
      function_[id].opcode = Opcode::Copy;  // Nothing uses it, so tidy() will remove it.
    }
    if (variableOf(id) != kNoVariable) define(variableOf(id), id);
  }

  void renamePhiOperands(BlockId from, BlockId to) {
    const auto phis = function_.phis(to);
    if (phis.empty()) return;
    const std::uint32_t edge = function_[to].predecessors.find(from);
    for (const ValueId phi : phis) {
      if (function_[phi].is(Opcode::Phi)) renameOperand(phi, edge);
    }
  }

  ir::Function& function_;
  ir::Flow flow_;
  IdVector<ValueId, Word> variableOf_;
  std::vector<Variable> variables_;
  std::vector<NeededPhi> neededPhis_;
  std::vector<Overwritten> definitionLog_;
};

}  // namespace

bool convertToSsa(Context& context, ir::Function& function) {
  // Thousands of variables that change in thousands of nested tests would need millions of phis. Ordinary code needs
  // far fewer operands than this, and a small function cannot take long whatever its shape.
  constexpr std::size_t kOperandsPerValue = 8;
  constexpr std::size_t kOperandsAlwaysAllowed = 20000;
  splitWideJoins(function);
  if (!SsaBuilder(function, {}).run(kOperandsAlwaysAllowed + kOperandsPerValue * function.values.size())) {
    function.unoptimised = true;
    context.module.fallbacks.methods[function.method] = Fallback::TooManyPhis;
  }
  return true;
}

void buildSsa(ir::Function& function) { SsaBuilder(function, {}).run(); }

void repairSsa(ir::Function& function, IdVector<ValueId, Word> variableOf) {
  SsaBuilder(function, std::move(variableOf)).run();
}

}  // namespace djc::opt
