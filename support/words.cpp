// Works on bytes and not on a scanner's tokens, because the text need not be valid.
#include "support/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "support/text.h"

namespace djc {
namespace {

bool isDigit(unsigned char character) { return std::isdigit(character) != 0; }
bool isNameCharacter(unsigned char character) { return std::isalnum(character) != 0 || character == '_'; }

std::size_t roughTokenSize(std::string_view text) {
  const auto runOf = [text](auto test) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, test) - text.begin());
  };
  if (isDigit(text.front())) return runOf(isDigit);
  if (isNameCharacter(text.front())) return runOf(isNameCharacter);
  if (text.starts_with("==") || text.starts_with("&&") || text.starts_with("||")) return 2;
  return firstCharacter(text).size;
}

}  // namespace

std::string printableLines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : splitWords(text, "\n")) lines.push_back(printable(line));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string indentLines(std::string_view text, std::string_view margin) {
  std::string lines;
  for (const std::string_view line : splitWords(text, "\n")) lines += fmt::format("{}{}\n", margin, line);
  return lines;
}

std::vector<std::string_view> roughTokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  for (std::size_t begin = 0; (begin = source.find_first_not_of(kWhiteSpace, begin)) != std::string_view::npos;) {
    const std::string_view rest = source.substr(begin);
    if (rest.starts_with("//")) {
      begin = source.find_first_of("\r\n", begin);
    } else {
      tokens.push_back(rest.substr(0, roughTokenSize(rest)));
      begin += tokens.back().size();
    }
  }
  return tokens;
}

}  // namespace djc
