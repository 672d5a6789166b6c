// Keeps the number of a block's predecessors small, by leading them in through a tree of new blocks.
//
//     b1 ... b6400  ->  join           =>         b1 ... b64  ->  c1,  ...  ,  c1 ... c64  ->  d1,  ...  ->  join
//
// Passes find an edge by searching the predecessors of its block. That is simple and quick, but it would take quadratic
// time at the end of a test such as `a && b && ...` with thousands of terms. Only such a program pays for the jumps.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

struct Edge {
  BlockId from;
  ir::Operands values;  // For each phi of the join.
};

// Leads the edges into a new block. Returns the edge from that to the join.
Edge gather(ir::Function& function, BlockId join, std::span<const Edge> edges) {
  Edge gathered{.from = function.addBlock()};
  for (const Edge& edge : edges) {
    auto& successors = function[edge.from].successors;
    successors[successors.find(join)] = gathered.from;
    function[gathered.from].predecessors.add(edge.from);
  }
  for (std::uint32_t index = 0; index < edges[0].values.size(); ++index) {
    ir::Instruction phi{.opcode = Opcode::Phi, .kind = function[edges[0].values[index]].kind};
    for (const Edge& edge : edges) phi.operands.add(edge.values[index]);
    gathered.values.add(function.append(gathered.from, std::move(phi)));
  }
  function.append(gathered.from, {.opcode = Opcode::Jump});
  function[gathered.from].successors = {join};
  return gathered;
}

// If the join is a loop's header, the edge from its preheader has to stay as it is.
void split(ir::Function& function, BlockId join, BlockId preheader) {
  std::vector<ValueId> phis;
  for (const ValueId id : function.phis(join)) {
    if (function[id].is(Opcode::Phi)) phis.push_back(id);
  }
  std::vector<Edge> kept;
  std::vector<Edge> edges;
  for (std::uint32_t index = 0; index < function[join].predecessors.size(); ++index) {
    Edge edge{.from = function[join].predecessors[index]};
    for (const ValueId phi : phis) edge.values.add(function[phi].operands[index]);
    (edge.from == preheader ? kept : edges).push_back(std::move(edge));
  }

  while (kept.size() + edges.size() > kMostPredecessors) {
    std::vector<Edge> fewer;
    for (std::size_t first = 0; first < edges.size(); first += kMostPredecessors) {
      const std::size_t count = std::min<std::size_t>(kMostPredecessors, edges.size() - first);
      fewer.push_back(gather(function, join, std::span(edges).subspan(first, count)));
    }
    edges = std::move(fewer);
  }

  kept.insert(kept.end(), edges.begin(), edges.end());
  function[join].predecessors = {};
  for (const ValueId phi : phis) function[phi].operands = {};
  for (const Edge& edge : kept) {
    function[join].predecessors.add(edge.from);
    for (std::uint32_t index = 0; index < phis.size(); ++index) function[phis[index]].operands.add(edge.values[index]);
  }
}

}  // namespace

void splitWideJoins(ir::Function& function) {
  const auto isWide = [](const ir::Block& block) { return block.predecessors.size() > kMostPredecessors; };
  if (std::ranges::none_of(function.blocks, isWide)) return;
  const ir::Flow flow(function);
  for (const BlockId block : flow.order) {
    if (!isWide(function[block])) continue;
    split(function, block, flow.isHeader(block) ? flow.loops[flow.loopOf(block)].preheader : ir::kNoBlock);
  }
}

}  // namespace djc::opt
