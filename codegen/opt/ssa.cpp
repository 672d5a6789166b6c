// Cytron, Ferrante, Rosen, Wegman and Zadeck, "Efficiently Computing Static Single Assignment Form": a variable needs a
// phi wherever the dominance of one of its definitions ends, and a walk of the dominator tree then renames the uses.
#include "codegen/opt/ssa.h"

#include <utility>

#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

class SsaBuilder {
 public:
  SsaBuilder(ir::Function& function, IdVector<ValueId, Word> variableOf)
      : function_(function), flow_(function), variableOf_(std::move(variableOf)), variables_(function.variableCount) {
    variableOf_.resize(function.values.size(), kNoVariable);
  }

  bool run(std::size_t mostOperands = SIZE_MAX) {
    if (flow_.order.size() > 1) {
      for (const BlockId block : flow_.order) findDefinitions(block);
      if (!placePhis(mostOperands)) return false;
    }
    ir::DominatorScopes scopes(flow_);
    for (const BlockId block : flow_.dominatorOrder()) {
      for (const std::size_t size = scopes.enter(block, overwritten_.size()); overwritten_.size() > size;
           overwritten_.pop_back()) {
        variables_[overwritten_.back().first].current = overwritten_.back().second;
      }
      rename(block);
    }
    function_.variableCount = 0;
    return true;
  }

 private:
  struct Variable {
    ir::SmallVector<BlockId> definitions;
    bool crossesBlocks = false;  // Most do not, and need no phis.
    ir::Kind kind = ir::Kind::Number;
    ValueId current = ir::kNoValue;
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
      for (const ValueId operand : instruction.operands) {
        noteUse(variableOf(operand), operand, instruction.is(Opcode::Phi) ? ir::kNoBlock : block);
      }
      if (instruction.is(Opcode::GetVariable)) noteUse(instruction.immediate, id, block);
      const Word defined = instruction.is(Opcode::SetVariable) ? instruction.immediate : variableOf(id);
      if (defined != kNoVariable) variables_[defined].definitions.add(block);
    }
  }

  IdVector<BlockId, ir::SmallVector<BlockId>> dominanceFrontiers() const {
    IdVector<BlockId, ir::SmallVector<BlockId>> frontiers(function_.blocks.size());
    for (const BlockId join : flow_.order) {
      for (BlockId block : function_[join].predecessors) {
        if (!flow_.isReachable(block)) continue;
        for (; block != flow_.dominatorOf(join) && (frontiers[block].empty() || frontiers[block].back() != join);
             block = flow_.dominatorOf(block)) {
          frontiers[block].add(join);
        }
      }
    }
    return frontiers;
  }

  bool placePhis(std::size_t mostOperands) {
    const auto frontiers = dominanceFrontiers();
    IdVector<BlockId, Word> hasPhiFor(function_.blocks.size(), kNoVariable);
    std::vector<std::pair<BlockId, Word>> needed;
    std::size_t operands = 0;
    for (Word index = 0; index < variables_.size(); ++index) {
      Variable& variable = variables_[index];
      for (std::uint32_t next = 0; variable.crossesBlocks && next < variable.definitions.size(); ++next) {
        for (const BlockId join : frontiers[variable.definitions[next]]) {
          if (std::exchange(hasPhiFor[join], index) == index) continue;
          variable.definitions.add(join);
          needed.emplace_back(join, index);
          operands += function_[join].predecessors.size();
        }
      }
      if (operands > mostOperands) return false;
    }
    IdVector<BlockId, ir::Code> phis(function_.blocks.size());
    for (const auto& [join, index] : needed) phis[join].add(createPhi(join, index));
    for (const BlockId block : flow_.order) {
      if (phis[block].empty()) continue;
      phis[block].append(function_[block].code);
      function_[block].code = std::move(phis[block]);
    }
    return true;
  }

  // Until it is renamed, a new phi is its own operand, and so a use of its variable like any other.
  ValueId createPhi(BlockId join, Word index) {
    const Variable& variable = variables_[index];
    const ValueId phi = function_.create(join, {.opcode = Opcode::Phi, .kind = variable.kind});
    for (std::uint32_t edge = 0; edge < function_[join].predecessors.size(); ++edge) function_[phi].operands.add(phi);
    variableOf_.add(index);
    return phi;
  }

  void define(Word index, ValueId value) {
    overwritten_.emplace_back(index, std::exchange(variables_[index].current, value));
  }

  ValueId read(Word index, ir::Kind kind) {
    return variables_[index].current != ir::kNoValue ? variables_[index].current : function_.constant(0, kind);
  }

  void renameOperand(ValueId user, std::uint32_t index) {
    const ValueId operand = function_[user].operands[index];
    if (variableOf(operand) == kNoVariable) return;
    const ValueId current = read(variableOf(operand), function_[operand].kind);
    function_[user].operands[index] = current;
  }

  void rename(BlockId block) {
    for (const ValueId id : function_[block].code) {
      for (std::uint32_t index = 0; !function_[id].is(Opcode::Phi) && index < function_[id].operands.size(); ++index) {
        renameOperand(id, index);
      }
      if (function_[id].is(Opcode::GetVariable)) {
        function_.replace(id, read(function_[id].immediate, function_[id].kind));
      } else if (function_[id].is(Opcode::SetVariable)) {
        define(function_[id].immediate, function_.resolve(function_[id].operands[0]));
        function_[id].opcode = Opcode::Copy;
      }
      if (variableOf(id) != kNoVariable) define(variableOf(id), id);
    }
    for (const BlockId successor : function_[block].successors) {
      const auto phis = function_.phis(successor);
      const std::uint32_t edge = phis.empty() ? 0 : function_[successor].predecessors.find(block);
      for (const ValueId phi : phis) {
        if (function_[phi].is(Opcode::Phi)) renameOperand(phi, edge);
      }
    }
  }

  ir::Function& function_;
  ir::Flow flow_;
  IdVector<ValueId, Word> variableOf_;
  std::vector<Variable> variables_;
  std::vector<std::pair<Word, ValueId>> overwritten_;
};

}  // namespace

void buildSsa(ir::Function& function) { SsaBuilder(function, {}).run(); }

bool convertToSsa(Context& context, ir::Function& function) {
  // Thousands of variables that change in thousands of nested tests would need millions of phis. Ordinary code needs
  // under one operand for each instruction, and a small function cannot take long whatever its shape.
  constexpr std::size_t kOperandsPerValue = 8;
  constexpr std::size_t kOperandsAlwaysAllowed = 20000;
  if (!SsaBuilder(function, {}).run(kOperandsAlwaysAllowed + kOperandsPerValue * function.values.size())) {
    function.unoptimised = true;
    context.module.fallbacks.methods[function.method] = Fallback::TooManyPhis;
  }
  return true;
}

BlockId Duplicator::copyCode(const ir::Code& code) {
  const BlockId block = function_.addBlock();
  for (const ValueId id : code) {
    const ValueId twin = function_.append(block, function_[id]);
    if (function_[twin].is(Opcode::Phi)) function_[twin].operands = {};
    if (function_[twin].kind == ir::Kind::None) continue;
    variableOf_.resize(function_.values.size(), kNoVariable);
    if (variableOf_[id] == kNoVariable) variableOf_[id] = function_.variableCount++;
    variableOf_[twin] = variableOf_[id];
  }
  copied_ = true;
  return block;
}

BlockId Duplicator::copyPhis(BlockId original) {
  ir::Code phis;
  phis.append(function_.phis(original));
  const BlockId block = copyCode(phis);
  function_.appendJump(block, original);
  for (const ValueId phi : phis) function_[phi].operands.add(phi);
  return block;
}

BlockId Duplicator::copy(BlockId original) {
  const BlockId block = copyCode(ir::Code(function_[original].code));
  function_[block].successors = function_[original].successors;
  for (const BlockId successor : function_[block].successors) function_.addPredecessorLike(successor, block, original);
  return block;
}

void Duplicator::redirect(BlockId from, BlockId original, BlockId copy) {
  const std::uint32_t edge = function_[original].predecessors.find(from);
  const auto phis = function_.phis(original);
  for (std::uint32_t index = 0; index < phis.size(); ++index) {
    const ir::Instruction& phi = function_[phis[index]];
    if (phi.is(Opcode::Phi)) function_[function_[copy].code[index]].operands.add(phi.operands[edge]);
  }
  function_.removePredecessor(original, from);
  function_[copy].predecessors.add(from);
  function_[from].successors[function_[from].successors.find(original)] = copy;
}

bool Duplicator::repairSsa() && {
  if (copied_) SsaBuilder(function_, std::move(variableOf_)).run();
  return copied_;
}

}  // namespace djc::opt
