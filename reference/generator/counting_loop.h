// A random loop that only counts, as data: it can be run here, to make sure that it ends, before it is written as DJ.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "reference/generator/random.h"

namespace djc::reference {

struct CountingLoop {
  enum Variable : std::uint8_t { Moving, Bound, Stride, Counter, Amount, Last, Mark, VariableCount };

  // A variable, perhaps combined with a constant or another variable: `left`, `left + 3`, `left * right`.
  struct Term {
    Variable left = Moving;
    char operation = ' ';
    Variable right = VariableCount;  // VariableCount stands for `constant`.
    std::uint32_t constant = 0;
  };
  enum Relation : std::uint8_t { Less, AtMost, Differs };
  struct Test {
    Term low;
    Relation relation = Less;
    Term high;
  };
  struct Assignment {
    Variable target;
    Term value;
    std::optional<Test> unless;  // It is left out of the rounds in which this holds.
  };

  std::array<std::uint32_t, VariableCount> start{};
  Test test;  // The loop goes on while this holds.
  std::vector<Assignment> body;
};

// It ends within a few hundred rounds. Its values lie near 0, 2^31 and 2^32, where sums wrap and differences stop.
CountingLoop randomCountingLoop(Random& random);

}  // namespace djc::reference
