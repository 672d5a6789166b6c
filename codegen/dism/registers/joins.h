// Chooses which values are in which registers where paths join. Each edge is then made to deliver that.
#pragma once

#include <optional>

#include "codegen/dism/context.h"
#include "codegen/dism/registers/register_state.h"

namespace djc::machine {

class Joins {
 public:
  explicit Joins(const Context& context);

  // What the allocator has left at the end of each block so far, and what was chosen for its start.
  IdVector<BlockId, RegisterState> exits;
  IdVector<BlockId, RegisterState> entries;
  // The register that each web should have if it is free: a "register hint".
  IdVector<WebId, Register> preferred;

  // Needs the exits of the block's forward predecessors.
  const RegisterState& chooseEntry(BlockId block);

  // A loop's entry is chosen before its body is seen, so the choice may be poor. These learn from a finished
  // allocation, and `review` says whether another would come out better.
  void noteStore(ValueId value, BlockId block, float frequency);
  bool review();

 private:
  struct Candidate {
    ValueId value;
    std::uint32_t rank;  // The lowest get registers.
    Register wanted;
    bool dirty;
    bool acceptsOther = true;  // If it cannot have the register that it wants.
  };
  // What the first allocation showed about a loop.
  struct Feedback {
    // What stayed in its register until the next time round. Nothing takes the place of the rest, since the loop
    // evidently needs those registers.
    std::optional<ir::SmallVector<ValueId, 7>> survivors;
    ir::SmallVector<ValueId> storeFirst;  // To store before the loop, which would store them again and again.
  };

  // How a value arrives at a join, with each edge weighted by its frequency.
  struct Arrivals {
    std::array<float, dism::kRegisterCount + 1> inRegister{};  // The last is for kNoRegister.
    float total = 0;
    float needingLoad = 0;  // The edges that would gain a load if the value got a register.
    bool dirty = false;
  };

  // With `onlyBackEdges`, the edge that enters a loop is left out.
  Arrivals arrivalsOf(ValueId value, BlockId block, bool onlyBackEdges = false) const;
  void considerAtMerge(BlockId block, const LiveValue& live);
  void considerAtHeader(BlockId header, const LiveValue& live);
  void assignCandidates(RegisterState& state);
  float frequencyInto(BlockId from, BlockId to) const;
  void reviewLoop(ir::LoopId id);

  const Context& context_;
  const ir::Function& function_;
  std::vector<Candidate> candidates_;
  IdVector<ir::LoopId, Feedback> feedback_;
  bool learnt_ = false;
};

}  // namespace djc::machine
