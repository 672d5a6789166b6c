// Prints a rejected program's errors, in each format of --diagnostics.
#pragma once

#include <string>

#include "support/diagnostics.h"
#include "support/source.h"

namespace djc {

// For people: each error with its excerpt, notes and help.
std::string reportAsText(const Diagnostics& diagnostics, const Source& source, bool colour);

// For tools: see docs/djc.md.
std::string reportAsJson(const Diagnostics& diagnostics, const Source& source);

// For scripts written around the course's compilers: the first error, in their words.
std::string reportAsCourse(const Diagnostics& diagnostics, const Source& source);

}  // namespace djc
