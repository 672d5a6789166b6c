// The command line of sim-dism.
#pragma once

#include <optional>

#include "commands/sim_dism/simulator.h"

namespace djc::dism {

// Nothing if the call was for --help or --version, which have been printed. Throws UsageError.
std::optional<SimulatorOptions> parseOptions(int argc, char** argv);

}  // namespace djc::dism
