// The allocator picks each register before it knows where the value will have to end up, which leaves copies behind.
//
// Here each stretch of code over which a register holds a value is a node, coloured with that register, and nodes that
// overlap are neighbours. Take a node, and all that can be reached from it through neighbours of two given colours: a
// Kempe chain. Swapping those two colours along the chain always leaves a valid colouring, so for each copy, busiest
// first, we try the swaps that would give its two ends one colour, and keep one that saves more than it costs.
#include "codegen/dism/registers/recolour.h"

#include <utility>

#include "codegen/dism/live_registers.h"
#include "codegen/ir/disjoint_sets.h"

namespace djc::machine {
namespace {

enum class NodeId : std::uint32_t {};

constexpr RegisterSet kAnyRegister = 0xFF;

class Recolourer {
 public:
  Recolourer(const Context& context, Function& function)
      : context_(context),
        function_(function),
        tracked_(context.allocatable()),
        liveIn_(findLiveRegisters(context, function)) {}

  void run() {
    const auto hasCopies = [](const Block& block) { return std::ranges::any_of(block.code, &Instruction::isCopy); };
    if (std::ranges::none_of(function_.blocks, hasCopies)) return;
    buildGraph();
    std::ranges::stable_sort(copies_, std::greater(), &Copy::frequency);
    // One swap can clear the way for another.
    if (swapForEachCopy()) swapForEachCopy();
    rename();
  }

 private:
  // Keeps each try short, so that the pass is linear.
  static constexpr std::size_t kMostNeighboursVisited = 150;

  struct Node {
    Register colour;
    RegisterSet allowed = kAnyRegister;
    bool inChain = false;
    std::uint32_t neighbours = kEnd;  // Heads a list in links_.
    std::uint32_t copies = kEnd;
  };
  struct Link {
    NodeId node;
    std::uint32_t next;
    float frequency;
  };
  struct Copy {
    NodeId to;
    NodeId from;
    float frequency;
  };
  static constexpr std::uint32_t kEnd = ~0U;

  using Holders = std::array<NodeId, dism::kRegisterCount>;

  // Calls `visit(block, instruction, holders, written, fresh)`: `holders` has the node in each register before the
  // instruction, and `fresh` is the node that it starts in the register `written`, if any. Then calls
  // `leave(block, holders)`. Every walk numbers the nodes alike: those live into each block, then those defined.
  template <typename Visitor, typename Leave>
  void walk(Visitor visit, Leave leave) {
    auto next = static_cast<std::uint32_t>(function_.blocks.size() * dism::kRegisterCount);
    for (const BlockId id : function_.blocks.ids()) {
      Holders holders{};
      for (Register reg = 0; reg < kNoRegister; ++reg) holders[reg] = nodeInto(id, reg);
      for (Instruction& instruction : function_.blocks[id].code) {
        const bool defines = fieldsOf(instruction.operation).writesA || instruction.isCall();
        const Register written = instruction.isCall() ? instruction.c : instruction.a;
        visit(function_.blocks[id], instruction, holders, defines ? written : kNoRegister, NodeId{next});
        if (defines) holders[written] = NodeId{next++};
      }
      leave(function_.blocks[id], holders);
    }
  }

  static NodeId nodeInto(BlockId block, Register reg) { return NodeId{indexOf(block) * dism::kRegisterCount + reg}; }

  void joinAcrossEdges() {
    std::size_t count = function_.blocks.size() * dism::kRegisterCount;
    for (const Block& block : function_.blocks) count += block.code.size();
    sets_ = ir::DisjointSets<NodeId>(count);
    nodes_.resize(count);
    walk([](auto&&...) {},
         [&](const Block& block, const Holders& holders) {
           for (const BlockId successor : block.successors) {
             for (RegisterSet live = liveIn_[successor]; live != 0; live &= live - 1) {
               sets_.unite(holders[lowest(live)], nodeInto(successor, lowest(live)));
             }
           }
         });
  }

  void link(std::uint32_t Node::*list, NodeId one, NodeId other, float frequency = 0) {
    for (int side = 0; side < 2; ++side, std::swap(one, other)) {
      links_.push_back({other, std::exchange(nodes_[one].*list, static_cast<std::uint32_t>(links_.size())), frequency});
    }
  }

  void pin(const Holders& holders, RegisterSet registers) {
    for (; registers != 0; registers &= registers - 1) {
      Node& node = nodes_[sets_.find(holders[lowest(registers)])];
      node.colour = lowest(registers);
      node.allowed &= setOf(lowest(registers));
    }
  }

  void buildGraph() {
    joinAcrossEdges();
    Holders atEntry{};
    for (Register reg = 0; reg < kNoRegister; ++reg) atEntry[reg] = nodeInto(ir::kEntry, reg);
    pin(atEntry, liveIn_[ir::kEntry]);
    walk([&](auto&&... arguments) { addToGraph(arguments...); }, [](auto&&...) {});
  }

  void addToGraph(const Block& block, const Instruction& instruction, const Holders& holders, Register written,
                  NodeId fresh) {
    pin(holders, conventionalReadsOf(context_, instruction));
    if (instruction.is(Operation::Dispatch)) {
      // These are filled just before the jump that reads the class number.
      const RegisterSet filled =
          setOf(kReturnAddress) | setOf(kStack) | context_.summaryOf(instruction.source).pins.registers();
      nodes_[sets_.find(holders[instruction.a])].allowed &= ~filled;
    }
    if (written == kNoRegister) return;
    const NodeId defined = sets_.find(fresh);
    nodes_[defined].colour = written;
    nodes_[defined].allowed &= instruction.isCall() ? setOf(written) : tracked_;
    RegisterSet others = instruction.liveAfter & ~setOf(written);
    if (instruction.isCopy() && instruction.b != kOne) {
      others &= ~setOf(instruction.b);  // Holding the same value, they may share a register.
      copies_.push_back({defined, sets_.find(holders[instruction.b]), block.frequency});
      link(&Node::copies, defined, copies_.back().from, block.frequency);
    }
    for (; others != 0; others &= others - 1) {
      const NodeId other = sets_.find(holders[lowest(others)]);
      if (instruction.isCall()) nodes_[other].allowed &= ~instruction.extra;
      link(&Node::neighbours, defined, other);
    }
  }

  Register colourOf(NodeId id) const { return nodes_[id].colour; }

  // `both` is the two colours combined, so that each is `both` ^ the other.
  bool growChain(Register both, RegisterSet colours) {
    std::size_t visited = 0;
    for (std::size_t next = 0; next < chain_.size(); ++next) {
      const Node& node = nodes_[chain_[next]];
      if ((node.allowed & setOf(node.colour ^ both)) == 0) return false;
      for (std::uint32_t link = node.neighbours; link != kEnd; link = links_[link].next) {
        if (++visited > kMostNeighboursVisited) return false;
        Node& neighbour = nodes_[links_[link].node];
        if ((colours & setOf(neighbour.colour)) != 0 && !std::exchange(neighbour.inChain, true)) {
          chain_.push_back(links_[link].node);
        }
      }
    }
    return true;
  }

  float savingOfSwap(Register both) const {
    float saving = 0;
    for (const NodeId id : chain_) {
      for (std::uint32_t link = nodes_[id].copies; link != kEnd; link = links_[link].next) {
        const Node& partner = nodes_[links_[link].node];
        if (partner.inChain) continue;
        if (partner.colour == colourOf(id)) saving -= links_[link].frequency;
        if (partner.colour == (colourOf(id) ^ both)) saving += links_[link].frequency;
      }
    }
    return saving;
  }

  bool trySwap(NodeId start, Register colour) {
    const auto both = static_cast<Register>(colourOf(start) ^ colour);
    chain_ = {start};
    nodes_[start].inChain = true;
    const bool pays = growChain(both, setOf(colourOf(start)) | setOf(colour)) && savingOfSwap(both) > 0;
    for (const NodeId id : chain_) {
      nodes_[id].inChain = false;
      if (pays) nodes_[id].colour ^= both;
    }
    return pays;
  }

  bool swapForEachCopy() {
    bool swapped = false;
    for (const Copy& copy : copies_) {
      if (colourOf(copy.to) == colourOf(copy.from)) continue;
      swapped |= trySwap(copy.to, colourOf(copy.from)) || trySwap(copy.from, colourOf(copy.to));
    }
    return swapped;
  }

  void rename() {
    walk(
        [&](const Block& /*block*/, Instruction& instruction, const Holders& holders, Register /*written*/,
            NodeId fresh) {
          const Fields fields = fieldsOf(instruction.operation);
          const auto renamed = [&](Register reg) {
            return (tracked_ & setOf(reg)) != 0 ? colourOf(sets_.find(holders[reg])) : reg;
          };
          if (fields.readsA) instruction.a = renamed(instruction.a);
          if (fields.readsB) instruction.b = renamed(instruction.b);
          if (fields.readsC) instruction.c = renamed(instruction.c);
          if (fields.writesA) instruction.a = colourOf(sets_.find(fresh));
        },
        [](Block& block, const Holders& /*holders*/) {
          std::erase_if(block.code, [](const Instruction& copy) { return copy.isCopy() && copy.a == copy.b; });
        });
  }

  const Context& context_;
  Function& function_;
  RegisterSet tracked_;
  IdVector<BlockId, RegisterSet> liveIn_;
  ir::DisjointSets<NodeId> sets_{0};
  IdVector<NodeId, Node> nodes_;
  std::vector<Link> links_;
  std::vector<Copy> copies_;
  std::vector<NodeId> chain_;
};

}  // namespace

void recolour(const Context& context, Function& function) { Recolourer(context, function).run(); }

}  // namespace djc::machine
