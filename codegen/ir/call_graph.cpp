// Tarjan's strongly connected components, with a stack of its own because a chain of calls can be very long.
#include "codegen/ir/call_graph.h"

namespace djc::ir {

CallGraph::CallGraph(const Module& module)
    : module_(&module),
      methodCount_(static_cast<std::uint32_t>(module.functions.size())),
      components_(std::size_t{methodCount_} * 2, kUnreached) {
  struct Visit {
    NodeId node;
    std::uint32_t place;  // In `open`.
    std::uint32_t nextCallee = 0;
  };
  constexpr std::uint32_t kUnseen = ~0U;
  IdVector<NodeId, SmallVector<NodeId>> callees(components_.size());
  IdVector<NodeId, std::uint32_t> lowestReached(components_.size(), kUnseen);
  std::vector<NodeId> open;
  std::vector<Visit> path;
  const auto enter = [&](NodeId node) {
    callees[node] = calleesOf(node);
    lowestReached[node] = static_cast<std::uint32_t>(open.size());
    path.push_back({node, lowestReached[node]});
    open.push_back(node);
  };

  enter(NodeId{indexOf(module.symbols.main())});
  while (!path.empty()) {
    Visit& visit = path.back();
    if (visit.nextCallee == callees[visit.node].size()) {
      if (lowestReached[visit.node] == visit.place) {
        addComponent(std::span(open).subspan(visit.place), callees);
        open.resize(visit.place);
      }
      path.pop_back();
    } else if (const NodeId callee = callees[visit.node][visit.nextCallee]; lowestReached[callee] == kUnseen) {
      enter(callee);
    } else {
      if (components_[callee] == kUnreached) {
        lowestReached[visit.node] = std::min(lowestReached[visit.node], lowestReached[callee]);
      }
      ++visit.nextCallee;
    }
  }
}

void CallGraph::addComponent(std::span<const NodeId> nodes, const IdVector<NodeId, SmallVector<NodeId>>& callees) {
  const ComponentId id = components.add({});
  for (const NodeId node : nodes) components_[node] = id;
  for (const NodeId node : nodes) {
    if (indexOf(node) < methodCount_) components[id].methods.add(MethodId{indexOf(node)});
    for (const NodeId callee : callees[node]) {
      if (components_[callee] == id) {
        components[id].isRecursive = true;
      } else {
        components[id].callees.add(components_[callee]);
      }
    }
  }
}

std::uint32_t CallGraph::longestChain() const {
  IdVector<ComponentId, std::uint32_t> lengths;
  for (const Component& component : components) {
    std::uint32_t below = 0;
    for (const ComponentId callee : component.callees) below = std::max(below, lengths[callee]);
    // Within a recursion, only the last real call and those inlined around it go without a frame.
    lengths.add(below + std::min(component.methods.size(), kMostFewestWords));
  }
  return lengths.back();
}

NodeId CallGraph::familyNode(MethodId method) const {
  return NodeId{methodCount_ + indexOf(module_->hierarchy.familyOf(method))};
}

NodeId CallGraph::nodeOf(const Instruction& call) const {
  return call.is(Opcode::Dispatch) ? familyNode(call.method()) : NodeId{call.immediate};
}

SmallVector<NodeId> CallGraph::calleesOf(NodeId node) const {
  SmallVector<NodeId> callees;
  if (indexOf(node) >= methodCount_) {
    for (const Run& run : module_->hierarchy.runsOf(MethodId{indexOf(node) - methodCount_})) {
      callees.add(NodeId{indexOf(run.target)});
    }
    return callees;
  }
  const Function& function = module_->functions[MethodId{indexOf(node)}];
  function.forEachValue([&](ValueId id) {
    if (function[id].isCall()) callees.add(nodeOf(function[id]));
  });
  return callees;
}

}  // namespace djc::ir
