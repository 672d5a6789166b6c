// Builds the graph as Chaitin does: what an instruction defines interferes with all else that is live after it.
#include "codegen/dism/registers/interference.h"

namespace djc::machine {
namespace {

constexpr NodeId kNoNode{~0U};
constexpr std::size_t kUsualNodesPerBlock = 3;

// kNoRegister if it defines none.
Register definedBy(const Instruction& instruction) {
  if (instruction.isCall()) return instruction.c;
  return fieldsOf(instruction.operation).writesA ? instruction.a : kNoRegister;
}

std::size_t mostPiecesOf(const Function& function) {
  std::size_t count = 0;
  for (const Block& block : function.blocks) count += dism::kRegisterCount + block.code.size();
  return count;
}

}  // namespace

InterferenceGraph::Pieces InterferenceGraph::piecesInto(BlockId block) {
  Pieces pieces{};
  for (Register reg = 0; reg < kNoRegister; ++reg) pieces[reg] = PieceId{indexOf(block) * dism::kRegisterCount + reg};
  return pieces;
}

// Calls `visit(block, instruction, before, fresh)` for each instruction, where `before` has the pieces in the registers
// and `fresh` is the piece that the instruction starts, if it defines a register. At the end of each block it calls
// `leave(block, pieces)`.
template <typename Visit, typename Leave>
void InterferenceGraph::walk(Visit visit, Leave leave) {
  auto next = static_cast<std::uint32_t>(function_.blocks.size() * dism::kRegisterCount);
  for (const BlockId id : function_.blocks.ids()) {
    Block& block = function_.blocks[id];
    Pieces pieces = piecesInto(id);
    for (Instruction& instruction : block.code) {
      const Register defined = definedBy(instruction);
      visit(block, instruction, pieces, PieceId{next});
      if (defined != kNoRegister) pieces[defined] = PieceId{next++};
    }
    leave(block, pieces);
  }
}

InterferenceGraph::InterferenceGraph(const Context& context, Function& function,
                                     const IdVector<BlockId, RegisterSet>& liveIn)
    : context_(context),
      function_(function),
      ranges_(mostPiecesOf(function)),
      nodeOfRange_(mostPiecesOf(function), kNoNode) {
  nodes.reserve(function.blocks.size() * kUsualNodesPerBlock);
  uniteAcrossEdges(liveIn);
  fixColours(piecesInto(ir::kEntry), liveIn[ir::kEntry]);  // The parameters and the return address.
  const auto add = [&](const Block& block, const Instruction& instruction, const Pieces& before, PieceId fresh) {
    addConstraints(instruction, before);
    if (definedBy(instruction) != kNoRegister) addDefinition(instruction, before, nodeOf(fresh), block.frequency);
  };
  walk(add, [](const Block&, const Pieces&) {});
}

void InterferenceGraph::uniteAcrossEdges(const IdVector<BlockId, RegisterSet>& liveIn) {
  const auto unite = [&](const Block& block, const Pieces& leaving) {
    for (const BlockId successor : block.successors) {
      const Pieces entering = piecesInto(successor);
      for (const Register reg : Members{liveIn[successor]}) ranges_.unite(leaving[reg], entering[reg]);
    }
  };
  walk([](const Block&, const Instruction&, const Pieces&, PieceId) {}, unite);
}

// Makes the node when its range is first asked about.
NodeId InterferenceGraph::nodeOf(PieceId piece) {
  NodeId& node = nodeOfRange_[ranges_.find(piece)];
  if (node == kNoNode) node = nodes.add({});
  return node;
}

// What is in these registers must stay in them. Such nodes are called precoloured.
void InterferenceGraph::fixColours(const Pieces& pieces, RegisterSet registers) {
  for (const Register reg : Members{registers}) {
    const NodeId node = nodeOf(pieces[reg]);
    nodes[node].colour = reg;
    nodes[node].allowed &= setOf(reg);
  }
}

void InterferenceGraph::addConstraints(const Instruction& instruction, const Pieces& before) {
  fixColours(before, instruction.conventionalReads);
  if (!instruction.is(Operation::Dispatch)) return;
  // These are filled just before the jump that reads the class number.
  const RegisterSet filled =
      setOf(kReturnAddress) | setOf(kStack) | context_.summaryOf(instruction.source).pins.registers();
  const NodeId classNumber = nodeOf(before[instruction.a]);
  nodes[classNumber].allowed &= ~filled;
}

void InterferenceGraph::addDefinition(const Instruction& instruction, const Pieces& before, NodeId defined,
                                      float frequency) {
  const Register reg = definedBy(instruction);
  nodes[defined].colour = reg;
  nodes[defined].allowed &= instruction.isCall() ? setOf(reg) : context_.allocatable();
  RegisterSet others = instruction.liveAfter & ~setOf(reg);
  if (instruction.isCopy() && instruction.b != kOne) {
    others &= ~setOf(instruction.b);  // The two ends of a copy hold the same value, so they may share a register.
    const NodeId source = nodeOf(before[instruction.b]);
    for (const NodeId end : {defined, source}) nodes[end].copies.add(static_cast<std::uint32_t>(copies.size()));
    copies.push_back({.to = defined, .from = source, .frequency = frequency});
  }
  for (const Register live : Members{others}) {
    const NodeId other = nodeOf(before[live]);
    nodes[other].allowed &= ~instruction.clobbers;
    nodes[other].neighbours.add(defined);
    nodes[defined].neighbours.add(other);
  }
}

void InterferenceGraph::applyColours() {
  const RegisterSet allocatable = context_.allocatable();
  const auto colourOf = [&](PieceId piece) {
    const NodeId node = nodeOf(piece);
    return nodes[node].colour;
  };
  const auto rename = [&](const Block&, Instruction& instruction, const Pieces& before, PieceId fresh) {
    instruction.renameReads([&](Register reg) { return contains(allocatable, reg) ? colourOf(before[reg]) : reg; });
    if (fieldsOf(instruction.operation).writesA) instruction.a = colourOf(fresh);
  };
  walk(rename, [](const Block&, const Pieces&) {});
}

}  // namespace djc::machine
