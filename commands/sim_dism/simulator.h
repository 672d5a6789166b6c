// All that sim-dism does with a file: load it, run or debug it, and report. With the default options, standard output
// and the exit status are those of the course's simulator, and all that it adds goes to standard error.
#pragma once

#include <string>

#include "runtime/engines/run.h"
#include "runtime/loader.h"

namespace djc::dism {

struct SimulatorOptions {
  std::string path;
  bool trace = false;
  bool quiet = false;
  bool debug = false;
  bool profile = false;
  bool stats = false;
  BranchSet branches = BranchSet::Both;
  RunOptions run;
};

// Uses the process's streams, and gives the exit status. Throws FileError.
int simulateFile(const SimulatorOptions& options);

}  // namespace djc::dism
