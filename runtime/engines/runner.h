// Drives the engines: the fast ones as far as they go, then one plain `step`, and round again.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/engines/interpreter.h"
#include "runtime/engines/jit/jit.h"
#include "runtime/engines/machine.h"
#include "runtime/engines/run.h"
#include "runtime/engines/tracking.h"

namespace djc::dism {

class Runner {
 public:
  // A run stops before each address in `traps` as it does at the step limit.
  Runner(const Program& program, const RunOptions& options, const Tracking& tracking = {},
         std::span<const Word> traps = {});

  // Runs on from the machine's state until the program ends or `machine.steps` is `lastStep`. It may be called again,
  // with any state that the program can reach. Options that do not count steps allow only kNoStepLimit.
  Outcome run(Machine& machine, Console& console, std::uint64_t lastStep);

  const Code& code() const { return code_; }

 private:
  void runFast(Machine& machine, std::uint64_t fuel);

  const Program& program_;
  Code code_;
  bool countsSteps_;
  Tracking tracking_;
  Interpreter interpreter_;
  std::uint64_t compileAtStep_;
  std::unique_ptr<Jit> jit_;
};

}  // namespace djc::dism
