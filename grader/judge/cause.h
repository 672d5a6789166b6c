// Adds to a failed run what `dj-grade explain` makes of it.
#pragma once

#include <optional>
#include <string>

#include "grader/judge/judge.h"

namespace djc::grader {

// If the verdict is against the run of the compiler's DISM, adds its input, one line on its cause and the line of any
// fault, and makes the cause its symptom. Call this inside runOnLargeStack.
Verdict withCause(Verdict verdict, const std::optional<Source>& dism, const Question& question, const Rules& rules);

// For an explanation that `withCause` added to: the lines that give the commands for the full report and for the
// debugger, each after a line break. `command` has all but the case, whose file is `path`.
std::string linesToExplain(const std::string& explanation, const std::string& command, const std::string& path);

}  // namespace djc::grader
