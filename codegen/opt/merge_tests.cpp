// Branch merging: two tests in a row of the same two values become one. DJ has no <=, so programs often spell it out.
//
//     b1:  if-less v1, v2 -> b3 b2             b1:  if-less v2, v1 -> b4 b3
//     b2:  if-equal v1, v2 -> b3 b4      =>
//
// Two numbers compare in one of three ways. Here only "greater" gets through both tests to b4, and the rest go to b3.
// Besides saving a step, this gives counting_loops.cpp one limit to work with, in place of two paths round the loop.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// A set of the ways in which one value can compare with another.
using Outcomes = unsigned;
constexpr Outcomes kLess = 1;
constexpr Outcomes kEqual = 2;
constexpr Outcomes kGreater = 4;

// How `left` compares with the other operand of the block's test, when control goes on to `successor`.
Outcomes outcomesLeadingTo(const ir::Function& function, BlockId block, BlockId successor, ValueId left) {
  const ir::Instruction& test = function.terminator(block);
  Outcomes holds = kEqual;
  if (test.is(Opcode::BranchLess)) holds = test.operands[0] == left ? kLess : kGreater;
  return function[block].successors[0] == successor ? holds : (kLess | kEqual | kGreater) & ~holds;
}

bool isOnlyAnotherTest(const ir::Function& function, BlockId second, const ir::Instruction& first) {
  const ir::Instruction& test = function.terminator(second);
  return function[second].predecessors.size() == 1 && function[second].code.size() == 1 && test.isBranch() &&
         std::ranges::is_permutation(test.operands, first.operands);
}

bool phisAgree(const ir::Function& function, BlockId join, BlockId one, BlockId other) {
  const ir::Block& block = function[join];
  return std::ranges::all_of(function.phis(join), [&](ValueId phi) {
    const ir::Operands& operands = function[phi].operands;
    return operands[block.predecessors.find(one)] == operands[block.predecessors.find(other)];
  });
}

// `second` and `shared` are the successors of `first`. The second test takes on the work of both.
bool merge(ir::Function& function, BlockId first, BlockId second, BlockId shared) {
  auto& successors = function[second].successors;
  if (!isOnlyAnotherTest(function, second, function.terminator(first)) || !successors.contains(shared)) return false;
  if (!phisAgree(function, shared, first, second)) return false;

  const BlockId beyond = successors[0] == shared ? successors[1] : successors[0];
  const ValueId left = function.terminator(first).operands[0];
  const ValueId right = function.terminator(first).operands[1];
  const Outcomes outcome =
      outcomesLeadingTo(function, first, second, left) & outcomesLeadingTo(function, second, beyond, left);
  if (outcome != kLess && outcome != kEqual && outcome != kGreater) return false;

  ir::Instruction& test = function.terminator(second);
  test.opcode = outcome == kEqual ? Opcode::BranchEqual : Opcode::BranchLess;
  test.operands = outcome == kGreater ? ir::Operands{right, left} : ir::Operands{left, right};
  test.likelihood = ir::Likelihood::Unknown;
  successors = {beyond, shared};
  function.keepOnlySuccessor(first, second);
  return true;
}

}  // namespace

bool mergeTests(Context& /*context*/, ir::Function& function) {
  bool changed = false;
  for (const BlockId block : function.blocks.ids()) {
    if (function[block].code.empty() || !function.terminator(block).isBranch()) continue;
    const BlockId yes = function[block].successors[0];
    const BlockId no = function[block].successors[1];
    if (merge(function, block, yes, no) || merge(function, block, no, yes)) changed = true;
  }
  return changed;
}

}  // namespace djc::opt
