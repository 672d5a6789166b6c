// Runs a compiled program in place of writing it to a file.
#pragma once

#include <cstdint>

#include "debugger/subject.h"
#include "runtime/engines/run.h"

namespace djc {

struct RunRequest {
  std::uint64_t maxSteps = dism::kNoStepLimit;
  bool profile = false;
  bool stats = false;
};

// Gives the exit status, and throws FileError.
int runProgram(const Subject& subject, const RunRequest& request);

}  // namespace djc
