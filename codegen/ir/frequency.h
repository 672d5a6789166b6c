// Guesses how often each block runs in one call of its function, from the shape of the code alone.
// The rules are in the manner of Ball and Larus, "Branch Prediction for Free".
#pragma once

#include "codegen/ir/flow.h"

namespace djc::ir {

// A guess at how often a method is called, if it is not known to run just once.
constexpr float kCallsOfMethod = 16;

class Frequencies {
 public:
  Frequencies(const Function& function, const Flow& flow);

  float operator[](BlockId block) const { return nodes_[block].frequency; }
  // The chance that `from` goes on to its successor at `index`.
  float chance(BlockId from, std::uint32_t index) const { return index == 0 ? nodes_[from].first : nodes_[from].other; }
  float ofEdge(BlockId from, std::uint32_t index) const { return (*this)[from] * chance(from, index); }

 private:
  struct Node {
    float frequency = 0;
    float first = 1;
    float other = 0;
  };

  struct Exit {
    BlockId to;
    float frequency;
  };

  void spread(const Function& function, const Flow& flow, BlockId block, std::vector<Exit>& exits);
  void closeLoop(const Flow& flow, const Loop& loop, std::vector<Exit>& exits, std::size_t firstExit);

  IdVector<BlockId, Node> nodes_;
};

}  // namespace djc::ir
