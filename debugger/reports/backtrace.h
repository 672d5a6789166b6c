// The DJ methods that were running when a program failed, inlined ones included.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "debugger/reports/memory_use.h"
#include "debugger/subject.h"
#include "runtime/engines/replay.h"

namespace djc {

// The addresses at which the calls in progress stand, outermost first. The last is the instruction that failed.
std::vector<dism::Word> activeAddresses(const Subject& subject, const dism::Replay& replay);

struct ActiveCall {
  MethodId method{};
  Span span;           // Where it stands.
  bool loops = false;  // As Scope::loops.
};

// The calls that stand at those addresses, innermost first.
std::vector<ActiveCall> activeCalls(const Subject& subject, std::span<const dism::Word> active);

// Why a DJ program's run failed, in a phrase. `memory` is for one that ran out of it.
std::string explainFailure(const dism::Outcome& outcome, const dism::Program& program, const dism::Machine& machine,
                           const std::optional<MemoryUse>& memory);

// The source line with its span underlined, and the backtrace.
std::string reportFailure(const Subject& subject, std::span<const dism::Word> active, std::string_view message,
                          bool colour);

// Numbers the frames, innermost first. A cycle of frames is shown once, and the middle of a long list is left out.
std::string formatBacktrace(const std::vector<std::string>& frames);

}  // namespace djc
