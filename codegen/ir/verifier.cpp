// Each `require` below is one rule of the IR.
#include "codegen/ir/verifier.h"

#include <fmt/format.h>

#include <stdexcept>

#include "codegen/ir/flow.h"
#include "codegen/ir/printer.h"

namespace djc::ir {
namespace {

class Verifier {
 public:
  Verifier(const Module& module, const Function& function, std::string_view pass)
      : module_(module),
        function_(function),
        pass_(pass),
        flow_(function),
        places_(function.values.size(), kUnplaced) {}

  void run() {
    for (const BlockId block : flow_.order) checkBlock(block);
    for (const BlockId block : flow_.order) {
      checkEdges(block);
      for (const ValueId id : function_[block].code) checkOperands(id);
    }
  }

 private:
  static constexpr std::uint32_t kUnplaced = ~0U;

  void require(bool holds, BlockId block, std::string_view rule) const {
    if (holds) return;
    throw std::logic_error(fmt::format("after {}, b{} breaks the rule that {}:\n{}", pass_, flow_.positionOf(block),
                                       rule, toText(module_, function_)));
  }

  void checkBlock(BlockId block) {
    const Code& code = function_[block].code;
    require(!code.empty(), block, "a block has a terminator");
    const std::size_t phiCount = function_.phis(block).size();
    for (std::uint32_t index = 0; index < code.size(); ++index) {
      const Instruction& instruction = function_[code[index]];
      require(places_[code[index]] == kUnplaced && instruction.block == block, block, "a value is in its one block");
      require(instruction.isTerminator() == (index + 1 == code.size()), block, "only the last instruction terminates");
      require(!instruction.is(Opcode::Phi) || index < phiCount, block, "phis come first");
      places_[code[index]] = index;
    }
    const Instruction& last = function_.terminator(block);
    const std::uint32_t expected = last.isBranch() ? 2 : static_cast<std::uint32_t>(last.is(Opcode::Jump));
    require(last.is(Opcode::Switch) || function_[block].successors.size() == expected, block,
            "the successors suit the terminator");
  }

  void checkEdges(BlockId block) const {
    const Block& here = function_[block];
    for (const BlockId successor : here.successors) {
      require(std::ranges::count(here.successors, successor) == 1, block, "no edge is doubled");
      require(std::ranges::count(function_[successor].predecessors, block) == 1, block, "both ends know an edge");
      require(!flow_.isBackEdge(block, successor) || flow_.dominates(successor, block), block, "a loop has one header");
    }
    for (const BlockId predecessor : here.predecessors) {
      require(function_[predecessor].successors.contains(block), block, "both ends know an edge");
      if (!flow_.isHeader(block) || !flow_.isReachable(predecessor) || flow_.isBackEdge(predecessor, block)) continue;
      require(predecessor == flow_.loops[flow_.loopOf(block)].preheader &&
                  function_.terminator(predecessor).is(Opcode::Jump),
              block, "one jump enters a loop");
    }
  }

  void checkOperands(ValueId id) const {
    const Instruction& user = function_[id];
    const auto& predecessors = function_[user.block].predecessors;
    const bool isPhi = user.is(Opcode::Phi);
    require(!isPhi || user.operands.size() == predecessors.size(), user.block, "a phi has an operand for each edge");
    for (std::uint32_t index = 0; index < user.operands.size(); ++index) {
      const BlockId where = isPhi ? predecessors[index] : user.block;
      if (!flow_.isReachable(where)) continue;
      const ValueId operand = user.operands[index];
      const Instruction& definition = function_[operand];
      require(definition.kind != Kind::None, user.block, "an operand has a value");
      require(!isPhi || definition.kind == user.kind, user.block, "a phi does not mix references and numbers");
      if (definition.is(Opcode::Constant)) continue;
      const bool inOrder = isPhi || definition.block != where || places_[operand] < places_[id];
      require(places_[operand] != kUnplaced && flow_.dominates(definition.block, where) && inOrder, user.block,
              "a definition dominates its uses");
    }
  }

  const Module& module_;
  const Function& function_;
  std::string_view pass_;
  Flow flow_;
  IdVector<ValueId, std::uint32_t> places_;  // Within the block.
};

}  // namespace

void verify(const Module& module, const Function& function, std::string_view pass) {
  Verifier(module, function, pass).run();
}

}  // namespace djc::ir
