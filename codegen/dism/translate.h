// The machine-specific half of the back end: from the IR of a whole program to DISM.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/compiled_program.h"
#include "codegen/fallbacks.h"
#include "codegen/ir/ir.h"
#include "codegen/pass_observer.h"

namespace djc::machine {

struct Options {
  bool branchOnGreater = false;
  std::vector<std::string> skippedPasses;
};

// Uses up the module. Returns nothing if it had to add to the fallbacks; the caller then tries again.
std::optional<CompiledProgram> translate(ir::Module& module, Fallbacks& fallbacks, const Options& options,
                                         PassObserver& observer);

// The passes that translate() reports to its observer, in order.
std::vector<std::string_view> passNames();
// Those of them that may be skipped.
std::vector<std::string_view> optionalPassNames();

}  // namespace djc::machine
