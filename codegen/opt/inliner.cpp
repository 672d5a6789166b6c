// Every limit here also keeps compile time linear, whatever the shape of the call graph.
#include "codegen/opt/inliner.h"

#include <utility>

#include "codegen/ir/frequency.h"
#include "codegen/opt/inline_call.h"

namespace djc::opt {
namespace {

constexpr std::uint32_t kTiny = 8;  // No larger than the code around a call.
constexpr std::uint32_t kLargestCopied = 160;
constexpr std::uint32_t kGrowth = 400;  // For each function, on top of doubling.
constexpr float kSizePerCall = 8;       // The size that one expected call pays for.
constexpr std::uint32_t kSmallProgram = 1500;

constexpr std::uint32_t kDeepestAbsorbed = 12;
constexpr std::uint32_t kLargestAbsorbing = 2000;
constexpr std::uint32_t kDeepestCopied = 24;
constexpr std::size_t kValuesPerInstruction = 64;
constexpr std::uint32_t kLargestSwitch = 24;

}  // namespace

Inliner::Inliner(ir::Module& module, const ir::CallGraph& graph, const IdVector<MethodId, bool>& runsOnce)
    : module_(module),
      runsOnce_(runsOnce),
      absorbed_(module.functions.size()),
      sizes_(module.functions.size()),
      offeredSizes_(module.functions.size(), kUnavailable) {
  float total = 1;
  for (const MethodId method : sizes_.ids()) {
    total += static_cast<float>(sizes_[method] = module.functions[method].size());
  }
  generosity_ = std::clamp(kSmallProgram / total, 0.25F, 1.0F);
  chooseAbsorbed(graph);
}

// Callers are decided before their callees, so each knows the function that it will end up in.
void Inliner::chooseAbsorbed(const ir::CallGraph& graph) {
  struct Placement {
    std::uint32_t calls = 0;
    std::uint32_t depth = 0;
    std::uint32_t gained = 0;
    MethodId host{};
    bool isSettled = false;
  };
  IdVector<MethodId, Placement> placements(sizes_.size());
  IdVector<MethodId, ir::SmallVector<MethodId>> callees(sizes_.size());
  for (const ir::Function& function : module_.functions) {
    function.forEachValue([&](ValueId id) {
      if (!function[id].is(Opcode::Call)) return;
      ++placements[function[id].method()].calls;
      callees[function.method].add(function[id].method());
    });
  }
  for (const ir::ComponentId component : graph.components.idsBackward()) {
    for (const MethodId caller : graph.components[component].methods) {
      Placement& from = placements[caller];
      if (!std::exchange(from.isSettled, true)) from.host = caller;
      if (module_.functions[caller].unoptimised) continue;
      for (const MethodId callee : callees[caller]) {
        Placement& to = placements[callee];
        if (to.calls != 1 || to.isSettled || graph.isDispatched(callee) || module_.functions[callee].unoptimised)
          continue;
        if (from.depth == kDeepestAbsorbed || placements[from.host].gained + sizes_[callee] > kLargestAbsorbing) {
          continue;
        }
        to = {.calls = 1, .depth = from.depth + 1, .host = from.host, .isSettled = true};
        placements[from.host].gained += sizes_[callee];
        absorbed_[callee] = true;
      }
    }
  }
}

ir::SmallVector<MethodId> Inliner::smallestFirst(const ir::Component& component) const {
  ir::SmallVector<MethodId> methods = component.methods;
  std::ranges::sort(methods, {}, [&](MethodId method) { return std::pair(sizes_[method], method); });
  return methods;
}

void Inliner::offer(const ir::Function& function) {
  // Each copy takes time for the values that were deleted, as well as for those that are left.
  const std::uint32_t size = function.size();
  if (function.inliningDepth < kDeepestCopied && function.values.size() < kValuesPerInstruction * (size + kTiny)) {
    offeredSizes_[function.method] = size;
  }
}

bool Inliner::inlineCalls(ir::Function& function) {
  const bool absorbed = absorbCalls(function);
  return copyCalls(function) || absorbed;
}

bool Inliner::absorbCalls(ir::Function& function) {
  bool changed = false;
  for (std::vector<ValueId> calls = callsIn(function); !calls.empty();) {
    const ValueId call = calls.back();
    calls.pop_back();
    const MethodId callee = function[call].method();
    if (!function[call].is(Opcode::Call) || !absorbed_[callee]) continue;
    std::ranges::copy(inlineCall(module_, function, call, module_.functions[callee]), std::back_inserter(calls));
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
    if (&run == &*std::ranges::find(cases, run.target, &ir::Run::target)) cost += offeredSizes_[run.target];
  }
  return cost;
}

// Tiny methods are always copied. The others share a budget, and the best buys come first.
void Inliner::dropPoorBuys(const ir::Function& function, std::vector<Candidate>& candidates) const {
  std::vector<Candidate*> costly;
  for (Candidate& candidate : candidates) {
    if (candidate.cost > kTiny) costly.push_back(&candidate);
  }
  if (costly.empty()) return;
  const ir::Flow flow(function);
  const ir::Frequencies frequencies(function, flow);
  const float sizePerRun = (runsOnce_[function.method] ? 1 : ir::kCallsOfMethod) * kSizePerCall * generosity_;
  const auto worthOf = [&](const Candidate* candidate) {
    return frequencies[function[candidate->call].block] * sizePerRun / static_cast<float>(candidate->cost + 1);
  };
  std::ranges::stable_sort(costly, std::greater(), worthOf);
  std::uint32_t budget = scaled(kGrowth + function.size());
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
    const std::uint32_t cost = costOf(function[call]);
    if (cost <= scaled(kLargestCopied)) candidates.push_back({call, cost});
  }
  dropPoorBuys(function, candidates);
  for (auto candidate = candidates.rbegin(); candidate != candidates.rend(); ++candidate) {
    const bool dispatches = function[candidate->call].is(Opcode::Dispatch);
    for (const ValueId call :
         dispatches ? expandDispatch(module_, function, candidate->call) : std::vector{candidate->call}) {
      inlineCall(module_, function, call, module_.functions[function[call].method()]);
    }
  }
  return !candidates.empty();
}

}  // namespace djc::opt
