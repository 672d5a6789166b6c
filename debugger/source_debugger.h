// The debugger for djc's own -O0 code, which adds source lines to what ObjectDebugger knows.
#pragma once

#include "debugger/object_debugger.h"

namespace djc {

// Carries out commands until `quit` or the end of the terminal's input.
void debugSource(const Subject& subject, dism::Terminal& terminal, const dism::RunOptions& options = {});

}  // namespace djc
