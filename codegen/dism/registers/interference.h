// The interference graph of machine code whose registers are already allocated.
//
// A node is a live range: a stretch of code, perhaps over many blocks, in which one register holds one value. Its
// colour is that register. Two nodes are neighbours if they are live together, and so must have different colours.
#pragma once

#include <array>
#include <vector>

#include "codegen/dism/context.h"
#include "codegen/ir/disjoint_sets.h"

namespace djc::machine {

enum class NodeId : std::uint32_t {};

class InterferenceGraph {
 public:
  struct Copy {
    NodeId to;
    NodeId from;
    float frequency;
  };
  struct Node {
    Register colour = kNoRegister;
    RegisterSet allowed = kAllRegisters;  // The colours that the calling convention lets it have.
    ir::SmallVector<NodeId, 7> neighbours;
    ir::SmallVector<std::uint32_t> copies;  // Indexes `copies`: those that it is an end of.
  };

  // The function's Instruction::liveAfter must be up to date, like `liveIn`.
  InterferenceGraph(const Context& context, Function& function, const IdVector<BlockId, RegisterSet>& liveIn);

  IdVector<NodeId, Node> nodes;
  std::vector<Copy> copies;

  // Rewrites the function so that each live range is in the register that is now its colour.
  void applyColours();

 private:
  // A live range is made of pieces, which are numbered in the order of a walk: first one for each register at the start
  // of each block, and then one for each instruction that writes a register. Pieces that meet on an edge are united.
  enum class PieceId : std::uint32_t {};
  // The piece that is in each register at one point.
  using Pieces = std::array<PieceId, dism::kRegisterCount>;

  static Pieces piecesInto(BlockId block);
  template <typename Visit, typename Leave>
  void walk(Visit visit, Leave leave);
  void uniteAcrossEdges(const IdVector<BlockId, RegisterSet>& liveIn);
  NodeId nodeOf(PieceId piece);
  void fixColours(const Pieces& pieces, RegisterSet registers);
  void addConstraints(const Instruction& instruction, const Pieces& before);
  void addDefinition(const Instruction& instruction, const Pieces& before, NodeId defined, float frequency);

  const Context& context_;
  Function& function_;
  ir::DisjointSets<PieceId> ranges_;
  IdVector<PieceId, NodeId> nodeOfRange_;
};

}  // namespace djc::machine
