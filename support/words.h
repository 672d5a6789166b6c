// Small pieces of text, for those who read and report what other programs print.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace djc {

// With a space between each two.
template <typename Words>
std::string joinWords(const Words& words) {
  return fmt::format("{}", fmt::join(words, " "));
}

// `printable`, but for the line breaks.
std::string printableLines(std::string_view text);
// Each line after `margin`, and with its line break.
std::string indentLines(std::string_view text, std::string_view margin);

// DJ text cut into names, numbers, operators and stray characters, without comments or white space. Unlike the
// scanner, this takes any text of any edition.
std::vector<std::string_view> roughTokens(std::string_view source);

}  // namespace djc
