// What is known about values at one point of a walk down the dominator tree. facts.cpp has the idea.
#pragma once

#include <optional>

#include "codegen/opt/effects.h"

namespace djc::opt {

constexpr ir::Range kNotZero{1, ~0U};

class Facts {
 public:
  Facts(const ir::Module& module, const ir::Function& function)
      : module_(module), function_(function), ranges_(function.values.size()) {}

  ir::Range rangeOf(ValueId id) const;
  // Of an add, subtract or multiply, from its operands'.
  ir::Range rangeOfResult(const ir::Instruction& arithmetic) const;
  void narrow(ValueId id, ir::Range range);
  // Learns what the terminator of `from` must have found for control to go to `to`.
  void assumeEdge(BlockId from, BlockId to);

  // The last few references that were found not to be null.
  ir::Operands latestNonNull() const;

  // The successors that a terminator can go to, by index, if it had these operands.
  ir::Range possibleSuccessors(BlockId block, ValueId left, ValueId right) const;

  std::size_t size() const { return log_.size(); }
  void forgetSince(std::size_t size);

 private:
  struct Comparison {
    Opcode opcode;
    ValueId left;
    ValueId right;
    bool holds;
  };
  // The range that a value had before; or, with no value, a note that a comparison was added.
  struct Change {
    ValueId value;
    ir::Range before;
  };

  void assume(const Comparison& comparison);
  void exclude(ValueId id, ir::Range number);
  std::optional<bool> decide(Opcode opcode, ValueId left, ValueId right) const;
  std::optional<bool> recall(Opcode opcode, ValueId left, ValueId right) const;

  const ir::Module& module_;
  const ir::Function& function_;
  IdVector<ValueId, ir::Range> ranges_;
  std::vector<Comparison> comparisons_;
  std::vector<Change> log_;
};

}  // namespace djc::opt
