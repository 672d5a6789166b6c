// Compilers of the course differ in white space, in a tree's line numbers, and in whether `false` carries a (0).
#include "grader/judge/dumps.h"

#include <algorithm>
#include <cctype>

#include "support/numbers.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::string_view kLineNote = "(ends on line";

std::string inLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& character : lower) character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  return lower;
}

std::optional<std::uint32_t> lineNumberIn(std::string_view message) {
  constexpr std::string_view kDigits = "0123456789";
  for (std::size_t begin = 0; (begin = message.find_first_of(kDigits, begin)) != std::string_view::npos;) {
    const std::size_t end = std::min(message.find_first_not_of(kDigits, begin), message.size());
    const std::string_view before = message.substr(0, begin);
    if (before.ends_with("line ") || before.ends_with("line: ") ||
        (before.ends_with(':') && message.substr(end).starts_with(':'))) {
      return toNumber<std::uint32_t>(message.substr(begin, end - begin));
    }
    begin = end;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> readTokenDump(std::string_view text) {
  const std::vector<std::string_view> words = splitWords(text);
  return {words.begin(), words.end()};
}

std::vector<std::string> readTreeDump(std::string_view text) {
  std::vector<std::string> nodes;
  for (const std::string_view line : splitWords(text, "\r\n")) {
    std::string node;
    for (const std::string_view word : splitWords(line.substr(0, line.find(kLineNote)))) node += word;
    if (node.ends_with(":FALSE_LITERAL_EXPR(0)")) node.erase(node.rfind('('));
    if (!node.empty()) nodes.push_back(std::move(node));
  }
  return nodes;
}

bool hasLexErrorMessage(std::string_view text) {
  const std::string lower = inLowerCase(text);
  return std::ranges::any_of(std::initializer_list<std::string_view>{"lex error", "lexical error", "lexer error"},
                             [&](std::string_view phrase) { return lower.find(phrase) != std::string::npos; });
}

std::optional<std::uint32_t> readErrorLine(std::string_view text) {
  const std::string lower = inLowerCase(text);
  std::optional<std::uint32_t> fallback;  // From a message that does not call itself an error.
  for (const std::string_view line : splitWords(lower, "\r\n")) {
    if (line.find(kLineNote) != std::string_view::npos) continue;
    const std::optional<std::uint32_t> number = lineNumberIn(line);
    if (number && line.find("error") != std::string_view::npos) return number;
    if (!fallback) fallback = number;
  }
  return fallback;
}

}  // namespace djc::grader
