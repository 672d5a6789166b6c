// Puts a function into SSA form, or back into it after code has been copied.
#pragma once

#include "codegen/ir/flow.h"

namespace djc::opt {

constexpr ir::Word kNoVariable = ~0U;

// Replaces gets and sets with phis; a variable starts as 0.
void buildSsa(ir::Function& function);

// Copies blocks, for the passes that give some paths code of their own.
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
  // A value and its copies share a variable. Each counts as a set of it, and each use of one as a get.
  IdVector<ir::ValueId, ir::Word> variableOf_;
  bool copied_ = false;
};

}  // namespace djc::opt
