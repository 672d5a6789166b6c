// The basic blocks of a DISM program, and the facts that hold at the start of each.
//
// A computed jump may land anywhere, but if every instruction had to be ready for one, nothing could be known. So
// only the likely places are *landings*. A jump to any other leaves native code, and is remembered as a Hint.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/engines/jit/facts.h"

namespace djc::dism {

// What a run has shown about one instruction that its text did not suggest.
struct Hint {
  bool isLanding = false;
  AddressCheck check = AddressCheck::Roomy;
};

struct Block {
  Word begin = 0;
  Word end = 0;
  bool isLanding = false;
  // If its last instruction looks like a call, the landing that the call should return to. It is only a guess.
  std::optional<Word> returnAddress;
  std::optional<Facts> facts;  // None if no path reaches it.
};

class Flow {
 public:
  // The facts are those of every run that goes on from the state of `machine`.
  Flow(const Program& program, const Code& code, const std::vector<Hint>& hints, const Machine& machine);

  const std::vector<Block>& blocks() const { return blocks_; }
  // The index of the block that begins at `address`.
  std::optional<Word> blockAt(Word address) const {
    return address < blockAt_.size() && blockAt_[address] != kNoBlock ? std::optional(blockAt_[address]) : std::nullopt;
  }
  // Where a Goto leads, or a Jump whose register is known and leads to the start of a block.
  std::optional<Word> knownTarget(const Operation& jump, const Facts& facts) const;

 private:
  class Solver;
  static constexpr Word kNoBlock = UINT32_MAX;

  void findBlocks(const Program& program, const Code& code, const std::vector<Hint>& hints);
  void findCalls(const Program& program, const Code& code);

  std::vector<Block> blocks_;
  std::vector<Word> blockAt_;
};

}  // namespace djc::dism
