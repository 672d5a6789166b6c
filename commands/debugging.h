// Opens the debugger on the process's terminal. Each function returns when the user quits, and throws FileError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "debugger/subject.h"
#include "lexer/edition.h"
#include "platform/standard_streams.h"
#include "runtime/engines/run.h"
#include "runtime/reports/listing.h"
#include "typecheck/checked_program.h"

namespace djc {

struct DebugRequest {
  dism::RunOptions run;
  std::optional<std::string> inputPath;  // The program reads this file, and not the terminal.
  std::optional<std::uint64_t> step;     // It opens with this many instructions executed.
};

void debugDism(const dism::Listing& listing, const DebugRequest& request, dism::StandardStreams& streams);

// The subject must have been compiled at -O0, or by the course's layout.
void debugProgram(const Subject& subject, const DebugRequest& request);

// Another compiler's output for a program. Gives false if that does not load, which it has reported. Call this on a
// large stack.
bool debugForeignDism(const Source& source, const CheckedProgram& checked, const Edition& edition,
                      const std::string& dismPath, const DebugRequest& request);

}  // namespace djc
