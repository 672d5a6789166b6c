// What the inliner remembers from one function to the next. inliner.cpp has the idea.
#pragma once

#include "codegen/opt/effects.h"

namespace djc::opt {

struct Context;

class Inliner {
 public:
  explicit Inliner(Context& context);

  // Of the whole program, before any inlining.
  std::uint32_t totalSize() const;
  void chooseAbsorbed();
  // The order in which to optimise methods that call each other. The smallest go first, so that they can be copied
  // into the rest. Those that will be absorbed are left out.
  ir::SmallVector<MethodId> orderOf(const ir::Component& component) const;

  // These return whether they inlined anything.
  bool absorbCalls(ir::Function& function);
  bool copyCalls(ir::Function& function);
  // The function is optimised, and may be copied from now on.
  void offer(const ir::Function& function);

 private:
  // A cost above every budget, yet small enough that the costs of a dispatch's cases can be added up.
  static constexpr std::uint32_t kUnavailable = 1U << 24;

  struct Candidate {
    ValueId call;
    std::uint32_t cost;  // The instructions that inlining it would add.
  };

  std::uint32_t costOf(const ir::Instruction& call) const;
  void dropUnprofitable(const ir::Function& function, std::vector<Candidate>& candidates) const;

  const Context& context_;
  ir::Module& module_;
  IdVector<MethodId, bool> absorbed_;
  IdVector<MethodId, std::uint32_t> sizes_;  // Before any inlining.
  IdVector<MethodId, std::uint32_t> offeredSizes_;
};

}  // namespace djc::opt
