// What djc does with a program instead of writing it to a file. Each gives the exit status, and throws FileError.
#pragma once

#include <optional>
#include <string>

#include "debugger/subject.h"
#include "runtime/engines/run.h"

namespace djc {

struct RunRequest {
  std::uint64_t maxSteps = dism::kNoStepLimit;
  bool profile = false;
  bool stats = false;
};

// --run
int runProgram(const Subject& subject, const RunRequest& request);

// --debug. The subject must have been compiled at -O0.
int debugProgram(const Subject& subject, std::uint64_t maxSteps);

// --debug --dism: another compiler's output for the program that has these symbols.
int debugForeignDism(const SymbolTables& symbols, const std::string& dismPath, std::uint64_t maxSteps);

}  // namespace djc
