// Copies blocks, for the passes that give some paths code of their own: threading, peeling and unrolling.
//
// A copied value has two definitions, which SSA form does not allow. So the Duplicator lets a value and its copies
// stand for one variable, and at the end has ssa.cpp put in the phis that this variable needs.
#pragma once

#include "codegen/ir/ir.h"

namespace djc::opt {

class Duplicator {
 public:
  explicit Duplicator(ir::Function& function) : function_(function) {}

  // The copy has the original's successors, and as yet no predecessors.
  ir::BlockId copy(ir::BlockId original);
  // The same, but of just its phis, and leading to the original.
  ir::BlockId copyPhis(ir::BlockId original);
  // Makes the edge from `from` to `original` lead to its copy.
  void redirect(ir::BlockId from, ir::BlockId original, ir::BlockId copy);
  // Until this is called, the copies use the originals' values. Returns whether anything was copied.
  bool repairSsa() &&;

 private:
  ir::BlockId copyCode(const ir::Code& code);

  ir::Function& function_;
  IdVector<ir::ValueId, ir::Word> variableOf_;  // As repairSsa() in ssa.h takes it.
  bool copied_ = false;
};

}  // namespace djc::opt
