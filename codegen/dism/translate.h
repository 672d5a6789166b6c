// The machine-specific half of the back end: from the IR of a whole program to DISM.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "codegen/compiled_program.h"
#include "codegen/fallbacks.h"
#include "codegen/ir/ir.h"
#include "codegen/pass_observer.h"

namespace djc::machine {

// Uses up the module. Returns nothing if it had to add to the fallbacks; the caller then tries again.
std::optional<CompiledProgram> translate(ir::Module& module, Fallbacks& fallbacks, bool branchOnGreater,
                                         PassObserver& observer);

// The passes that translate() reports to its observer, in order.
std::vector<std::string_view> passNames();

}  // namespace djc::machine
