// The optimiser as a whole.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "codegen/ir/ir.h"
#include "codegen/pass_observer.h"

namespace djc::opt {

struct Options {
  bool verify = false;
  std::vector<std::string> skippedPasses;
};

// Takes the functions as lowered, and leaves those that are still called. Unoptimised ones keep their variables.
void optimise(ir::Module& module, const Options& options, PassObserver& observer);

// Each name once, in the order in which the passes first run.
std::vector<std::string_view> passNames();
// Those that the rest of the compiler can do without.
std::vector<std::string_view> optionalPassNames();

}  // namespace djc::opt
