// A message about a place in a source, shown as compilers show it:
//
//     sum.dj:3:12: error: `totl` is not declared
//         3 |   printNat(totl);
//           |            ^~~~
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/diagnostics.h"
#include "support/source.h"

namespace djc {

// From 1, counting characters: a tab is one, and so is a letter of several bytes.
std::uint32_t columnOf(const Source& source, std::uint32_t offset);

// "file:line:column"
std::string describePlace(const Source& source, std::uint32_t offset);

// "place: error: message" and a newline. The place may be a program's name. The message must already be printable.
std::string renderHeading(std::string_view place, Severity severity, std::string_view message, bool colour);

// Two lines: the line on which the span begins, made printable and cut to fit a screen, and the span's underline.
std::string renderExcerpt(const Source& source, Span span, bool colour);

// "      = help: ..." and a newline, to follow an excerpt.
std::string renderHelp(std::string_view help, bool colour);

// The heading, then the excerpt.
std::string renderMessage(const Source& source, Span span, Severity severity, std::string_view message, bool colour);

}  // namespace djc
