// Learns which part of a DJ program each instruction of another compiler's DISM is for, by following a run.
#pragma once

#include <cstdint>
#include <string_view>

#include "codegen/debug_info.h"
#include "reference/evaluator.h"

namespace djc::reference {

struct CodeMap {
  // Code that the run did not reach has no origin and no method. Nor has code that many constructs share, such as
  // that for dispatch. A method's code is named for what it does, even if it was entered by mistake.
  DebugInfo debug;
  std::uint64_t rightUntil = UINT64_MAX;  // The step after which the run departs from the DJ program, if it does.
};

// The map ends where the input does. Call this on a large stack, as `evaluate`.
CodeMap mapCode(const CheckedProgram& program, const Edition& edition, const dism::Program& dism,
                std::string_view input, StackProvider onFreshStack, std::uint64_t maxSteps);

}  // namespace djc::reference
