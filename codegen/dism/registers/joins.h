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
    bool unsaved;
  };
  struct Lessons {
    // What stayed in its register until the next time round. Nothing takes the place of the rest, since the loop
    // evidently needs those registers.
    std::optional<ir::SmallVector<ValueId, 7>> survivors;
    ir::SmallVector<ValueId> saveFirst;  // The loop would otherwise store it again and again.
  };

  void considerAtMerge(BlockId block, const LiveValue& live);
  void considerAtHeader(BlockId header, const LiveValue& live);
  void assignCandidates(RegisterState& state);
  float frequencyInto(BlockId from, BlockId to) const;
  void reviewLoop(ir::LoopId id);

  const Context& context_;
  const ir::Function& function_;
  std::vector<Candidate> candidates_;
  std::vector<float> weights_;  // Of the edges into the block in hand.
  IdVector<ir::LoopId, Lessons> lessons_;
  bool learnt_ = false;
};

}  // namespace djc::machine
