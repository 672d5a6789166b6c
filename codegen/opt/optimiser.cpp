// The order of the passes. Callees are optimised before their callers, so that the inliner sees their real sizes. The
// passes that suit only a function's final form wait until inlining is over.
#include "codegen/opt/optimiser.h"

#include "codegen/ir/verifier.h"
#include "codegen/opt/inliner.h"
#include "codegen/opt/passes.h"
#include "codegen/opt/ssa.h"

namespace djc::opt {
namespace {

constexpr int kMostSimplifications = 3;
constexpr std::uint32_t kLargestPeeled = 24;
constexpr std::uint32_t kLargestUnrolled = 16;
constexpr std::uint32_t kRecursionBudget = 110;

class Optimiser {
 public:
  Optimiser(ir::Module& module, bool verify)
      : module_(module),
        verify_(verify),
        graph_(module),
        effects_(module, graph_),
        runsOnce_(findMethodsThatRunOnce(module, graph_)) {}

  void run() {
    makeStaticObjects(module_, runsOnce_);
    forEachFunction([&](ir::Function& function) {
      function.unoptimised = function.unoptimised || !tryBuildSsa(function);
      after("ssa", function);
    });
    for (const MethodId method : addAccumulators(module_, graph_)) after("accumulate", module_.functions[method]);

    Inliner inliner(module_, graph_, runsOnce_);
    for (const ir::Component& component : graph_.components) {
      for (const MethodId method : inliner.smallestFirst(component)) {
        if (inliner.isAbsorbed(method) || module_.functions[method].unoptimised) continue;
        optimiseForCallers(inliner, module_.functions[method], component.isRecursive);
      }
    }

    const IdVector<MethodId, bool> informed = trimProgram();
    const FieldOwners owners = findFieldOwners(module_, runsOnce_);
    forEachFunction([&](ir::Function& function) {
      if (!function.unoptimised) finish(inliner, owners, function, informed[function.method]);
    });
  }

 private:
  template <typename Visitor>
  void forEachFunction(Visitor visit) {
    for (ir::Function& function : module_.functions) {
      if (function.exists()) visit(function);
    }
  }

  void optimiseForCallers(Inliner& inliner, ir::Function& function, bool isRecursive) {
    if (inliner.inlineCalls(function)) after("inline", function);
    if (simplifyFully(function) && inliner.inlineCalls(function)) {
      after("inline", function);
      simplifyFully(function);
    }
    if (isRecursive) {
      if (splitReturns(function)) after("split-returns", function);
      if (loopTailCalls(module_, function)) after("tail-calls", function);
      if (inlineRecursion(module_, function, inliner.scaled(kRecursionBudget))) {
        after("recursion", function);
        simplifyFully(function);
      }
    }
    inliner.offer(function);
  }

  // Removes what inlining has left unused. Returns the methods that have learnt something of their arguments.
  IdVector<MethodId, bool> trimProgram() {
    const ir::CallGraph remaining(module_);
    forEachFunction([&](ir::Function& function) {
      if (!remaining.isReachable(function.method)) function = {};
    });
    IdVector<MethodId, bool> informed = propagateArguments(module_, remaining);
    removeUnusedData(module_, remaining);
    forEachFunction([&](ir::Function& function) { after("arguments and unused-data", function); });
    return informed;
  }

  // `changed` says whether there is already something new for simplify() to find.
  void finish(const Inliner& inliner, const FieldOwners& owners, ir::Function& function, bool changed) {
    if (promoteFields(module_, effects_, owners, function)) {
      after("promote-fields", function);
      changed = true;
    }
    changed |= hoistInvariants(module_, effects_, function);
    if (peelLoops(function, inliner.scaled(kLargestPeeled))) {
      after("peel", function);
      changed = true;
    }
    if (changed) simplifyFully(function);
    if (unrollLoops(function, inliner.scaled(kLargestUnrolled))) after("unroll", function);
    if (removeDeadStores(effects_, function)) after("dead-stores", function);
    if (splitReturns(function)) after("split-returns", function);
  }

  // Returns whether a dispatch became a call.
  bool simplifyFully(ir::Function& function) {
    bool devirtualised = false;
    for (int round = 0; round < kMostSimplifications; ++round) {
      const Simplified result = simplify(module_, effects_, function);
      after("simplify", function);
      devirtualised |= result.devirtualised;
      if (!result.learnt) break;
    }
    return devirtualised;
  }

  void after(std::string_view pass, ir::Function& function) const {
    if (verify_) ir::verify(module_, function, pass);
    tidy(function);
    if (verify_) ir::verify(module_, function, "tidy");
  }

  ir::Module& module_;
  bool verify_;
  ir::CallGraph graph_;
  Effects effects_;
  IdVector<MethodId, bool> runsOnce_;
};

}  // namespace

void optimise(ir::Module& module, bool verify) { Optimiser(module, verify).run(); }

}  // namespace djc::opt
