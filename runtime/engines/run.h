// Runs a DISM program from start to end. Runs share nothing, so threads may make them at once.
#pragma once

#include <cstdint>

#include "runtime/console.h"
#include "runtime/outcome.h"
#include "runtime/program.h"

namespace djc::dism {

// Engines differ only in speed. Where there is no JIT, the interpreter does its work.
enum class Engine : std::uint8_t { Auto, Interpreter, Jit };

constexpr std::uint64_t kNoStepLimit = UINT64_MAX;

struct RunOptions {
  Engine engine = Engine::Auto;
  std::uint64_t maxSteps = kNoStepLimit;
  // Native code is faster without. With neither this nor a limit, Outcome::steps is 0.
  bool countSteps = true;
};

Outcome run(const Program& program, Console& console, const RunOptions& options = {});

}  // namespace djc::dism
