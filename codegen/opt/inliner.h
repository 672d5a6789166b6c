// Decides which calls to inline.
//
// A method with a single call is absorbed: moved into its caller before either is optimised, which costs no code and
// optimises it only once. Any other is optimised first, and copied to where its size is worth the steps saved.
#pragma once

#include "codegen/opt/effects.h"

namespace djc::opt {

class Inliner {
 public:
  Inliner(ir::Module& module, const ir::CallGraph& graph, const IdVector<MethodId, bool>& runsOnce);

  bool isAbsorbed(MethodId method) const { return absorbed_[method]; }
  // Budgets shrink as programs grow, since the course's simulator slows down with the size of the code.
  std::uint32_t scaled(std::uint32_t budget) const {
    return static_cast<std::uint32_t>(static_cast<float>(budget) * generosity_);
  }

  // The order in which to optimise methods that call each other, so that the small ones can be copied into the rest.
  ir::SmallVector<MethodId> smallestFirst(const ir::Component& component) const;
  bool inlineCalls(ir::Function& function);
  // The function is optimised, and may be copied from now on.
  void offer(const ir::Function& function);

 private:
  static constexpr std::uint32_t kUnavailable = 1U << 24;

  struct Candidate {
    ValueId call;
    std::uint32_t cost;
  };

  void dropPoorBuys(const ir::Function& function, std::vector<Candidate>& candidates) const;
  void chooseAbsorbed(const ir::CallGraph& graph);
  bool absorbCalls(ir::Function& function);
  bool copyCalls(ir::Function& function);
  std::uint32_t costOf(const ir::Instruction& call) const;

  ir::Module& module_;
  const IdVector<MethodId, bool>& runsOnce_;
  IdVector<MethodId, bool> absorbed_;
  IdVector<MethodId, std::uint32_t> sizes_;  // Before any inlining.
  IdVector<MethodId, std::uint32_t> offeredSizes_;
  float generosity_ = 1;
};

}  // namespace djc::opt
