// Finds what is legal DJ and yet almost surely a mistake.
//
// A warning that cries wolf teaches people to ignore the others. So each one here stays silent when in doubt.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/diagnostics.h"
#include "support/source.h"
#include "typecheck/checked_program.h"

namespace djc {

enum class WarningLevel : std::uint8_t {
  None,     // -w
  Default,  // What is nearly always a bug.
  All,      // -Wall: also what is unused.
};

struct WarningOptions {
  WarningLevel level = WarningLevel::None;
  bool areErrors = false;  // -Werror
};

// Takes -w, -Wall, -Werror or -Wno-error, and gives false for any other word. As in gcc, nothing undoes -w.
bool applyWarningOption(std::string_view option, WarningOptions& options);

// In source order. The program must have no errors.
Diagnostics findWarnings(const CheckedProgram& program, const Source& source, WarningOptions options);

}  // namespace djc
