// Puts a program's errors or warnings into words, in each format of --diagnostics.
#pragma once

#include <cstdint>
#include <string>

#include "support/diagnostics.h"
#include "support/source.h"

namespace djc {

enum class ReportFormat : std::uint8_t { Text, Json, Course };

// For people: each error with its excerpt, notes and help.
std::string reportAsText(const Diagnostics& diagnostics, const Source& source, bool colour);

// For tools: see docs/djc.md.
std::string reportAsJson(const Diagnostics& diagnostics, const Source& source);

// For scripts written around the course's compilers: the first error, in their words.
std::string reportAsCourse(const Diagnostics& diagnostics, const Source& source);

}  // namespace djc
