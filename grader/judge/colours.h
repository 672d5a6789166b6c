// Other compilers colour what they print. The readers of dumps and of messages see it without the colours.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace djc::grader {

// Drops each terminal control sequence: ESC, `[`, any parameters, and a letter.
inline std::string withoutColours(std::string_view text) {
  std::string plain;
  for (std::size_t escape = 0; (escape = text.find("\x1B[")) != std::string_view::npos;) {
    plain += text.substr(0, escape);
    const std::size_t letter = std::min(text.find_first_not_of("0123456789;", escape + 2), text.size() - 1);
    text.remove_prefix(letter + 1);
  }
  return plain += text;
}

}  // namespace djc::grader
