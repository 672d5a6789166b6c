// Inlining: replaces a call with the body of the method that it calls. That saves the steps of the call, and lets the
// other passes use what the caller knows about the arguments. This file decides where; inline_call.cpp does the work.
//
//     Cell.get:  v1 = load Cell.value p0
//                return v1
//
//     main:      v3 = call Cell.get p2       =>     main:  v3 = load Cell.value p2
//                print v3                                  print v3
//
// A method with a single call is *absorbed*: it is moved into its caller before either is optimised, which costs no
// code and optimises it only once. Any other is optimised first, and then *copied* to the calls where the steps saved
// are worth its size. A dispatch to a few small methods becomes a switch with a copy in each case.
//
// Sizes are those of Function::size(). The limits also keep compile time linear, whatever the call graph's shape.
#include "codegen/opt/inliner.h"

#include <numeric>
#include <utility>

#include "codegen/ir/frequency.h"
#include "codegen/opt/inline_call.h"
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

// A method of this size is no larger than the code around a call, so it is always copied.
constexpr std::uint32_t kTiny = 8;
// In a method larger than this, the steps of the call are a small part of the whole.
constexpr std::uint32_t kLargestCopied = 160;
// Copying may double a function and add this much more, so that a short `main` can still take in a few loops.
constexpr std::uint32_t kGrowth = 400;
// A call takes about this many steps, and we give one instruction of code for each step that we expect to save.
constexpr float kSizePerCall = 8;

// The course's simulator slows down with the size of the code. So the budgets shrink in proportion once a program is
// larger than a typical student's, down to a share that still lets accessors and small loops in.
constexpr float kSmallProgram = 1500;
constexpr float kLeastGenerosity = 0.25F;

// Each inlined level keeps a scope for backtraces, and copying a method copies its scopes, so a long chain of calls
// would take quadratic time. With two rounds of copying, 12 + 24 + 24 levels also stay within ir::kMostFewestWords.
constexpr std::uint32_t kDeepestAbsorbed = 12;
constexpr std::uint32_t kDeepestCopied = 24;
// A function absorbs no more than this, since a huge one is likelier to have too many values live and fall back.
constexpr std::uint32_t kMostAbsorbed = 2000;
// A copy takes time for the phis and constants as well. A method that has more of those than this is not offered.
constexpr std::size_t kValuesPerInstruction = 64;
// A switch has an entry for each class, and unlike a dispatch table it is not shared between calls.
constexpr std::uint32_t kLargestSwitch = 24;

// Where a method's code will end up.
struct Placement {
  std::uint32_t calls = 0;
  bool isSettled = false;
  MethodId host{};                 // The method itself, unless it is absorbed.
  std::uint32_t depth = 0;         // How many absorbed calls lead to it from its host.
  std::uint32_t absorbedSize = 0;  // For a host: the size of all that it has absorbed.
};

// Whether the call starts a walk such as that of a tree of expressions. Copying it would save only the outermost
// dispatch, and its switch would deny the others the address in the header that dism/frames/memory_map.cpp describes.
bool startsRecursiveDispatch(const ir::CallGraph& graph, const ir::Function& caller, const ir::Instruction& call) {
  return call.is(Opcode::Dispatch) && graph.components[graph.calledBy(call)].isRecursive &&
         !graph.isDispatched(caller.method);
}

}  // namespace

Inliner::Inliner(Context& context)
    : context_(context),
      module_(context.module),
      absorbed_(module_.functions.size()),
      offeredSizes_(module_.functions.size(), kUnavailable) {
  for (const ir::Function& function : module_.functions) sizes_.add(function.size());
}

std::uint32_t Inliner::totalSize() const { return std::accumulate(sizes_.begin(), sizes_.end(), 0U); }

// Callers are decided before their callees, so each knows the function that it will end up in.
void Inliner::chooseAbsorbed() {
  const ir::CallGraph& graph = context_.graph;
  IdVector<MethodId, Placement> placements(sizes_.size());
  IdVector<MethodId, ir::SmallVector<MethodId>> callees(sizes_.size());
  for (const ir::Function& function : module_.functions) {
    function.forEachValue([&](ValueId id) {
      if (!function[id].is(Opcode::Call)) return;
      ++placements[function[id].method()].calls;
      callees[function.method].add(function[id].method());
    });
  }

  const auto tryToAbsorb = [&](const Placement& caller, MethodId callee) {
    Placement& placement = placements[callee];
    if (placement.calls != 1 || placement.isSettled) return;
    if (graph.isDispatched(callee) || module_.functions[callee].unoptimised) return;
    Placement& host = placements[caller.host];
    if (caller.depth == kDeepestAbsorbed || host.absorbedSize + sizes_[callee] > kMostAbsorbed) return;
    placement.isSettled = true;
    placement.host = caller.host;
    placement.depth = caller.depth + 1;
    host.absorbedSize += sizes_[callee];
    absorbed_[callee] = true;
  };
  for (const ir::ComponentId component : graph.components.idsBackward()) {
    for (const MethodId caller : graph.components[component].methods) {
      Placement& placement = placements[caller];
      if (!placement.isSettled) placement.host = caller;
      placement.isSettled = true;
      if (module_.functions[caller].unoptimised) continue;
      for (const MethodId callee : callees[caller]) tryToAbsorb(placement, callee);
    }
  }
}

ir::SmallVector<MethodId> Inliner::orderOf(const ir::Component& component) const {
  ir::SmallVector<MethodId> methods = component.methods;
  methods.removeIf([&](MethodId method) { return absorbed_[method]; });
  std::ranges::sort(methods, {}, [&](MethodId method) { return std::pair(sizes_[method], method); });
  return methods;
}

void Inliner::offer(const ir::Function& function) {
  const std::uint32_t size = function.size();
  if (function.inliningDepth < kDeepestCopied && function.values.size() < kValuesPerInstruction * (size + kTiny)) {
    offeredSizes_[function.method] = size;
  }
}

bool Inliner::absorbCalls(ir::Function& function) {
  bool changed = false;
  for (std::vector<ValueId> calls = callsIn(function); !calls.empty();) {
    const ValueId call = calls.back();
    calls.pop_back();
    const MethodId callee = function[call].method();
    if (!function[call].is(Opcode::Call) || !absorbed_[callee]) continue;
    // The callee has not been optimised, so it may in turn have calls to absorb.
    for (const ValueId inner : inlineCall(module_, function, call, module_.functions[callee])) calls.push_back(inner);
    module_.functions[callee] = {};
    changed = true;
  }
  return changed;
}

std::uint32_t Inliner::costOf(const ir::Instruction& call) const {
  if (call.is(Opcode::Call)) return offeredSizes_[call.method()];
  const std::span<const ir::Run> cases = casesOf(module_, call);
  std::uint32_t cost = cases.back().classes.high - cases.front().classes.low + 1;
  if (cost > kLargestSwitch) return kUnavailable;
  for (const ir::Run& run : cases) {
    const bool isFirstForItsMethod = &run == &*std::ranges::find(cases, run.target, &ir::Run::target);
    if (isFirstForItsMethod) cost += offeredSizes_[run.target];
  }
  return cost;
}

// Tiny methods are always copied. The others share a budget, and those that save most for their size come first.
void Inliner::dropUnprofitable(const ir::Function& function, std::vector<Candidate>& candidates) const {
  std::vector<Candidate*> costly;
  for (Candidate& candidate : candidates) {
    if (candidate.cost > kTiny) costly.push_back(&candidate);
  }
  if (costly.empty()) return;
  const ir::Flow flow(function);
  const ir::Frequencies frequencies(function, flow);
  const float runs = context_.runsOnce[function.method] ? 1 : ir::kCallsOfMethod;
  const float sizePerCall = runs * kSizePerCall * context_.generosity;
  // The size that its calls would pay for, as a multiple of what it costs.
  const auto worthOf = [&](const Candidate* candidate) {
    const float calls = frequencies[function[candidate->call].block];
    return calls * sizePerCall / static_cast<float>(candidate->cost + 1);
  };
  std::ranges::stable_sort(costly, std::greater(), worthOf);
  std::uint32_t budget = context_.scaled(kGrowth + function.size());
  for (Candidate* candidate : costly) {
    if (worthOf(candidate) >= 1 && candidate->cost <= budget) {
      budget -= candidate->cost;
    } else {
      candidate->cost = kUnavailable;
    }
  }
  std::erase_if(candidates, [](const Candidate& candidate) { return candidate.cost == kUnavailable; });
}

bool Inliner::copyCalls(ir::Function& function) {
  std::vector<Candidate> candidates;
  for (const ValueId call : callsIn(function)) {
    if (startsRecursiveDispatch(context_.graph, function, function[call])) continue;
    const std::uint32_t cost = costOf(function[call]);
    if (cost <= context_.scaled(kLargestCopied)) candidates.push_back({call, cost});
  }
  dropUnprofitable(function, candidates);
  for (auto candidate = candidates.rbegin(); candidate != candidates.rend(); ++candidate) {
    std::vector<ValueId> calls{candidate->call};
    if (function[candidate->call].is(Opcode::Dispatch)) calls = expandDispatch(module_, function, candidate->call);
    for (const ValueId call : calls) inlineCall(module_, function, call, module_.functions[function[call].method()]);
  }
  return !candidates.empty();
}

Methods planInlining(Context& context) {
  Inliner& inliner = context.inliner.emplace(context);
  const auto size = static_cast<float>(inliner.totalSize() + 1);
  context.generosity = std::clamp(kSmallProgram / size, kLeastGenerosity, 1.0F);
  if (context.inlines) inliner.chooseAbsorbed();
  return {};
}

bool inlineCalls(Context& context, ir::Function& function) {
  if (!context.mayHaveCallsToInline[function.method]) return false;
  context.mayHaveCallsToInline[function.method] = false;
  const bool absorbed = context.inliner->absorbCalls(function);
  const bool copied = context.inliner->copyCalls(function);
  return absorbed || copied;
}

bool offerForInlining(Context& context, ir::Function& function) {
  context.inliner->offer(function);
  return false;
}

}  // namespace djc::opt
