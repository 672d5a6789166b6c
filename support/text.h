// Text that comes from a user: any bytes at all, though usually UTF-8.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace djc {

constexpr std::string_view kWhiteSpace = " \t\r\n";

struct Character {
  char32_t code = 0;  // The code point, or the byte itself if it is not valid UTF-8.
  std::uint32_t size = 1;
  bool isValid = true;
};

// The text must not be empty.
Character firstCharacter(std::string_view text);

// The text as valid UTF-8 on one line that cannot control a terminal. Control characters (tabs and line breaks too)
// and stray bytes become `\x1B`, and invisible or direction-changing characters `<U+202E>`.
std::string printable(std::string_view text);

// The columns that printable text takes up in a terminal.
std::uint32_t displayWidth(std::string_view text);

// The pieces between separators, leaving out empty ones.
std::vector<std::string_view> splitWords(std::string_view text, std::string_view separators = kWhiteSpace);

// If the file was saved as UTF-16 or UTF-32, a message that says so and what to do.
std::optional<std::string> explainWrongEncoding(std::string_view file);

// If the text begins with a character that word processors and PDFs put in place of an ASCII one (a curly quote, long
// dash, no-break space, ligature and so on), a message that names it and says what to do.
std::optional<std::string> explainPastedCharacter(std::string_view text);
// The ASCII text that such a character stands for, if there is only one choice.
std::optional<std::string_view> replacementForPastedCharacter(std::string_view text);

}  // namespace djc
