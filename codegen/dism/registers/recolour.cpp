// Copy coalescing by recolouring, after Hack and Goos, "Copy Coalescing by Graph Recoloring".
//
// The allocator picks each register before it knows where the value will have to end up, which leaves copies behind.
// A copy disappears if its two ends are given one register, though another value may first have to give that up:
//
//     r2 = read                       r1 = read
//     r1 = read                       r2 = read
//     print r1                =>      print r2
//     r1 = copy r2
//     r1 = call A.f(r1)               r1 = call A.f(r1)
//
// Take a node of the interference graph (interference.h), and all that can be reached from it through neighbours of
// two given colours. That is a Kempe chain, and swapping the two colours along it always leaves a valid colouring. So
// for each copy, busiest first, we try the swaps that would give its two ends one colour, and keep one that removes
// more copies than it makes necessary.
#include "codegen/dism/registers/recolour.h"

#include <functional>

#include "codegen/dism/live_registers.h"
#include "codegen/dism/registers/interference.h"

namespace djc::machine {
namespace {

// Keeps each try short, so that the pass is linear. It allows a chain of some twenty nodes.
constexpr std::size_t kMostNeighboursVisited = 150;

// The exchange of two colours.
struct Swap {
  Register one;
  Register other;

  bool affects(Register colour) const { return colour == one || colour == other; }
  Register of(Register colour) const { return colour == one ? other : one; }
};

class Recolourer {
 public:
  explicit Recolourer(InterferenceGraph& graph) : graph_(graph), inChain_(graph.nodes.size()) {}

  // Returns whether any colour changed.
  bool run() {
    std::vector<InterferenceGraph::Copy> copies = graph_.copies;
    std::ranges::stable_sort(copies, std::greater(), &InterferenceGraph::Copy::frequency);
    if (!swapForEach(copies)) return false;
    swapForEach(copies);  // One swap can clear the way for another.
    return true;
  }

 private:
  Register colourOf(NodeId node) const { return graph_.nodes[node].colour; }

  // Returns whether it made any swap.
  bool swapForEach(const std::vector<InterferenceGraph::Copy>& copies) {
    bool swapped = false;
    for (const InterferenceGraph::Copy& copy : copies) {
      if (colourOf(copy.to) == colourOf(copy.from)) continue;
      swapped |= trySwap(copy.to, colourOf(copy.from)) || trySwap(copy.from, colourOf(copy.to));
    }
    return swapped;
  }

  // Gives the node the colour, if that is possible and pays.
  bool trySwap(NodeId start, Register colour) {
    const Swap swap{colourOf(start), colour};
    chain_.clear();
    addToChain(start);
    const bool pays = growChain(swap) && savingOf(swap) > 0;
    for (const NodeId node : chain_) {
      inChain_[node] = false;
      if (pays) graph_.nodes[node].colour = swap.of(colourOf(node));
    }
    return pays;
  }

  void addToChain(NodeId node) {
    chain_.push_back(node);
    inChain_[node] = true;
  }

  // Returns false if the chain is too long, or has a node that may not take the other colour.
  bool growChain(Swap swap) {
    std::size_t visited = 0;
    for (std::size_t next = 0; next < chain_.size(); ++next) {
      const InterferenceGraph::Node& node = graph_.nodes[chain_[next]];
      visited += node.neighbours.size();
      if (!contains(node.allowed, swap.of(node.colour)) || visited > kMostNeighboursVisited) return false;
      if (node.copies.size() > kMostNeighboursVisited) return false;
      for (const NodeId neighbour : node.neighbours) {
        if (swap.affects(colourOf(neighbour)) && !inChain_[neighbour]) addToChain(neighbour);
      }
    }
    return true;
  }

  // In steps. Only a copy with one end in the chain and one outside it can change.
  float savingOf(Swap swap) const {
    float saving = 0;
    for (const NodeId node : chain_) {
      for (const std::uint32_t index : graph_.nodes[node].copies) {
        const InterferenceGraph::Copy& copy = graph_.copies[index];
        const NodeId partner = copy.to == node ? copy.from : copy.to;
        if (inChain_[partner]) continue;
        if (colourOf(partner) == colourOf(node)) saving -= copy.frequency;
        if (colourOf(partner) == swap.of(colourOf(node))) saving += copy.frequency;
      }
    }
    return saving;
  }

  InterferenceGraph& graph_;
  std::vector<NodeId> chain_;
  IdVector<NodeId, bool> inChain_;
};

}  // namespace

void recolour(const Context& context, Function& function) {
  // The allocator sometimes loads a value at a join and evicts it again before any use.
  const IdVector<BlockId, RegisterSet> liveIn = removeDeadCode(function, context.allocatable());
  const auto hasCopies = [](const Block& block) { return std::ranges::any_of(block.code, &Instruction::isCopy); };
  if (std::ranges::none_of(function.blocks, hasCopies)) return;

  InterferenceGraph graph(context, function, liveIn);
  if (Recolourer(graph).run()) graph.applyColours();
  for (Block& block : function.blocks) {
    std::erase_if(block.code, [](const Instruction& copy) { return copy.isCopy() && copy.a == copy.b; });
  }
}

}  // namespace djc::machine
