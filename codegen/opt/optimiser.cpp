// The order of the passes, and the loop that runs them. docs/optimiser.md says how to add one.
//
// A pass works on the whole program, on one method, or on one method's loops. Neighbouring passes of the last two sorts
// form a stage: a method goes through all of them before the next method starts, and callees go before their callers.
// So the inliner copies code that is already optimised, and knows its real size.
#include "codegen/opt/optimiser.h"

#include <algorithm>
#include <optional>
#include <span>

#include "codegen/ir/printer.h"
#include "codegen/ir/verifier.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

enum class When : std::uint8_t {
  Always,
  Recursive,  // Only on a method that can reach itself through calls.
  Changed,    // Only if some pass has changed the method since it was last simplified.
};

struct Pass {
  std::string_view name;  // A step with no name only prepares for the passes after it, and is not shown.
  Methods (*onProgram)(Context&) = nullptr;
  bool (*onMethod)(Context&, ir::Function&) = nullptr;
  bool (*onLoops)(Context&, ir::Function&, const ir::Flow&) = nullptr;  // Only run on a method that has some.
  When when = When::Always;
  bool isOptional = true;
  bool helpsSimplify = true;  // Its changes count for When::Changed.
};

constexpr Pass kSimplify{.name = "simplify", .onMethod = simplify, .when = When::Changed, .helpsSimplify = false};

constexpr Pass kPasses[] = {
    {.name = "static-objects", .onProgram = makeStaticObjects},
    {.name = "ssa", .onMethod = convertToSsa, .isOptional = false},
    {.onMethod = compact},
    {.name = "recursive-dispatch", .onProgram = expandRecursiveDispatches},
    {.name = "repeated-calls", .onMethod = removeRepeatedCalls, .when = When::Recursive},
    {.name = "split-returns", .onMethod = splitReturns, .when = When::Recursive},
    {.name = "accumulate", .onProgram = addAccumulators},

    // Calls. Simplifying can turn a dispatch into a direct call, so the inliner gets a second look.
    {.onProgram = planInlining},
    {.name = "inline", .onMethod = inlineCalls},
    kSimplify,
    {.name = "inline", .onMethod = inlineCalls},
    kSimplify,
    {.name = "split-returns", .onMethod = splitReturns, .when = When::Recursive, .helpsSimplify = false},
    {.name = "tail-calls", .onMethod = loopTailCalls, .when = When::Recursive},
    {.name = "recursion", .onMethod = inlineRecursion, .when = When::Recursive},
    kSimplify,
    {.onMethod = compact},
    {.onMethod = offerForInlining},

    // What the calls that remain have in common.
    {.onProgram = removeUnusedMethods},
    {.name = "arguments", .onProgram = propagateArguments},
    {.name = "unused-data", .onProgram = removeUnusedData, .helpsSimplify = false},

    // Loops. These passes copy code, so they wait until nothing more will be inlined.
    {.onProgram = findFieldOwners},
    {.name = "promote-fields", .onMethod = promoteOwnedFields},
    {.name = "promote-fields", .onLoops = promoteFieldsInLoops},
    {.name = "hoist", .onLoops = hoistInvariants},
    {.name = "lagging", .onLoops = removeLaggingSteps},
    {.name = "counting-loops", .onLoops = replaceCountingLoops},
    {.name = "peel", .onLoops = peelLoops},
    kSimplify,
    {.name = "counting-loops", .onLoops = replaceCountingLoops},  // Those that a null check used to rule out.
    {.name = "counting-loops", .onLoops = fastForwardLoops},
    kSimplify,
    {.name = "unroll", .onLoops = unrollLoops},
    {.name = "invert", .onLoops = invertLoops},
    {.name = "dead-stores", .onMethod = removeDeadStores},
};

// A call outside any recursion normally takes no stack. The memory rule still holds, because the red zone and the fixed
// slots are over 300 words that no call and no object gets. This many of them stand in for such calls, and the rest for
// the few rounds of a loop that go uncounted (tail_calls.cpp).
constexpr std::uint32_t kMostUncountedCalls = 200;

bool isOnProgram(const Pass& pass) { return pass.onProgram != nullptr; }

class Optimiser {
 public:
  Optimiser(ir::Module& module, const Options& options, PassObserver& observer)
      : module_(module),
        options_(options),
        observer_(observer),
        context_(module),
        hasChanged_(module.functions.size()) {
    context_.inlines = !isSkipped("inline");
    module.callsGoDeep = context_.graph.longestChain() > kMostUncountedCalls;
  }

  void run() {
    for (const Pass* next = std::begin(kPasses); next != std::end(kPasses);) {
      if (isOnProgram(*next)) {
        runOnProgram(*next++);
      } else {
        const Pass* end = std::find_if(next, std::end(kPasses), isOnProgram);
        runStage({next, end});
        next = end;
      }
    }
  }

 private:
  bool isSkipped(std::string_view name) const { return std::ranges::count(options_.skippedPasses, name) > 0; }

  void runOnProgram(const Pass& pass) {
    if (isSkipped(pass.name)) return;
    for (const MethodId method : pass.onProgram(context_)) cleanUpAfter(pass, module_.functions[method]);
    for (const ir::Function& function : module_.functions) {
      if (function.exists()) report(pass, function);
    }
  }

  void runStage(std::span<const Pass> stage) {
    for (const ir::Component& component : context_.graph.components) {
      for (const MethodId method : context_.inliner ? context_.inliner->orderOf(component) : component.methods) {
        flow_.reset();
        for (const Pass& pass : stage) runOnMethod(pass, module_.functions[method], component.isRecursive);
      }
    }
  }

  void runOnMethod(const Pass& pass, ir::Function& function, bool isRecursive) {
    if (function.unoptimised || isSkipped(pass.name)) return;
    if (pass.when == When::Recursive && !isRecursive) return;
    if (pass.when == When::Changed) {
      if (!hasChanged_[function.method]) return;
      hasChanged_[function.method] = false;
    }
    const bool isOnLoops = pass.onLoops != nullptr;
    const bool changed = isOnLoops ? runOnLoops(pass, function) : pass.onMethod(context_, function);
    if (changed || !isOnLoops) flow_.reset();
    if (!changed) return;
    cleanUpAfter(pass, function);
    report(pass, function);
  }

  bool runOnLoops(const Pass& pass, ir::Function& function) {
    if (!flow_) flow_.emplace(function);
    return flow_->hasLoops() && pass.onLoops(context_, function, *flow_);
  }

  void cleanUpAfter(const Pass& pass, ir::Function& function) {
    if (options_.verify) ir::verify(module_, function, pass.name);
    tidy(function);
    if (options_.verify) ir::verify(module_, function, "tidy");
    if (pass.helpsSimplify) hasChanged_[function.method] = true;
  }

  void report(const Pass& pass, const ir::Function& function) const {
    if (pass.name.empty()) return;
    observer_.passRan(pass.name, function.method, [&] { return ir::list(module_, function); });
  }

  ir::Module& module_;
  const Options& options_;
  PassObserver& observer_;
  Context context_;
  IdVector<MethodId, bool> hasChanged_;
  std::optional<ir::Flow> flow_;  // Most loop passes change nothing, so the next can use it again.
};

std::vector<std::string_view> namesOfPasses(bool onlyOptional) {
  std::vector<std::string_view> names;
  for (const Pass& pass : kPasses) {
    if (pass.name.empty() || (onlyOptional && !pass.isOptional)) continue;
    if (std::ranges::count(names, pass.name) == 0) names.push_back(pass.name);
  }
  return names;
}

}  // namespace

void optimise(ir::Module& module, const Options& options, PassObserver& observer) {
  Optimiser(module, options, observer).run();
}

std::vector<std::string_view> passNames() { return namesOfPasses(false); }

std::vector<std::string_view> optionalPassNames() { return namesOfPasses(true); }

}  // namespace djc::opt
