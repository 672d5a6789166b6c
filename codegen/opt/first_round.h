// Writes, ahead of a counting loop, the code for what its values are in the first round and for how they move.
#pragma once

#include <map>

#include "codegen/opt/builder.h"
#include "codegen/opt/induction.h"

namespace djc::opt {

// It writes each value once, so the builder may only move on to blocks that the earlier ones dominate.
class FirstRound {
 public:
  FirstRound(ir::Function& function, const CountingLoop& loop, Builder& builder)
      : function_(function), loop_(loop), builder_(builder) {}

  // Of a value that is still or that moves evenly.
  ValueId valueOf(ValueId id);
  ValueId strideOf(ValueId id);

  ValueId gapOf(const Limit& limit);
  // By how much the gap narrows in each round.
  ValueId strideOf(const Limit& limit) { return sumOfStrides(limit.low, limit.high); }

 private:
  ValueId copy(ValueId id);
  ValueId sumOfStrides(ValueId one, ValueId other);
  ValueId computeStride(ValueId id);

  ir::Function& function_;
  const CountingLoop& loop_;
  Builder& builder_;
  std::map<ValueId, ValueId> values_;
  std::map<ValueId, ValueId> strides_;
};

}  // namespace djc::opt
