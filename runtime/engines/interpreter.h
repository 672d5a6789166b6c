// The portable engine.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/engines/machine.h"
#include "runtime/engines/tracking.h"

namespace djc::dism {

class Interpreter {
 public:
  // It stops before each call and return that `tracking` marks.
  Interpreter(const Code& code, const Tracking& tracking);

  // Runs at most `fuel` steps, and stops early at an instruction that only `step` can carry out.
  void run(Machine& machine, std::uint64_t fuel) const;

  struct Cell;
  // Runs from `cell`, leaves the PC in the machine, and gives the fuel that is left, which may be below 0.
  using Handler = std::int64_t (*)(const Cell* cell, Machine& machine, std::int64_t fuel, const Cell* first, Word size);
  struct Cell {
    Handler handler;
    Operation operation;
  };

 private:
  std::vector<Cell> cells_;  // One for each instruction, and one past the end.
};

}  // namespace djc::dism
