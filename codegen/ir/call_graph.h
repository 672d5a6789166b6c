// Who calls whom, and which methods are recursive.
//
// A dispatch calls its family's node, which calls each version. That keeps the graph linear in the program's size.
#pragma once

#include <vector>

#include "codegen/ir/ir.h"

namespace djc::ir {

enum class NodeId : std::uint32_t {};       // The methods, then one for each method as a family.
enum class ComponentId : std::uint32_t {};  // Indexes CallGraph::components.

// Nodes that can all reach each other.
struct Component {
  SmallVector<MethodId> methods;
  SmallVector<ComponentId> callees;  // Other components, perhaps repeated.
  bool isRecursive = false;
};

class CallGraph {
 public:
  explicit CallGraph(const Module& module);

  IdVector<ComponentId, Component> components;  // What `main` can reach, callees before their callers.

  // At least as many calls as can be in progress at once without being recursive calls.
  std::uint32_t longestChain() const;

  bool isReachable(MethodId method) const { return componentOf(method) != kUnreached; }
  // Whether some dispatch goes through the method's family.
  bool isDispatched(MethodId method) const { return componentOfFamily(method) != kUnreached; }
  // The same for all the methods that have to be called alike.
  MethodId conventionOf(MethodId method) const {
    return isDispatched(method) ? module_->hierarchy.familyOf(method) : method;
  }
  ComponentId componentOf(MethodId method) const { return components_[NodeId{indexOf(method)}]; }
  ComponentId componentOfFamily(MethodId method) const { return components_[familyNode(method)]; }
  ComponentId calledBy(const Instruction& call) const { return components_[nodeOf(call)]; }

 private:
  static constexpr ComponentId kUnreached{~0U};

  NodeId familyNode(MethodId method) const;
  NodeId nodeOf(const Instruction& call) const;
  SmallVector<NodeId> calleesOf(NodeId node) const;
  void addComponent(std::span<const NodeId> nodes, const IdVector<NodeId, SmallVector<NodeId>>& callees);

  const Module* module_;
  std::uint32_t methodCount_;
  IdVector<NodeId, ComponentId> components_;
};

}  // namespace djc::ir
