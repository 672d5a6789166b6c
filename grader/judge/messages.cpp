// All of this goes by common phrases, without regard to case or colour.
#include "grader/judge/messages.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <initializer_list>

#include "grader/judge/colours.h"
#include "support/numbers.h"
#include "support/words.h"

namespace djc::grader {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kAbsent = std::string_view::npos;

constexpr auto kUncaughtFailures = std::to_array<UncaughtFailure>({
    {"Traceback (most recent call last):", 1, "an uncaught exception of Python", true},
    {"Exception in thread \"", 1, "an uncaught exception of Java"},
    {"\nNode.js v", 1, "an uncaught exception of JavaScript"},
    {"Fatal error: exception ", 2, "an uncaught exception of OCaml"},
    {"\ngoroutine 1 [running]:", 2, "a panic of Go"},
    {" panicked at ", 101, "a panic of Rust"},
});

std::string inLowerCase(std::string text) {
  for (char& character : text) character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  return text;
}

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool endsWithAny(std::string_view text, std::initializer_list<std::string_view> ends) {
  return std::ranges::any_of(ends, [&](std::string_view end) { return text.ends_with(end); });
}

std::string_view withoutFinal(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

// The text on either side of "lex error" tells a report from "no lexical error" or "checking for lexical errors".
bool reportsAnError(std::string_view before, std::string_view after) {
  const std::size_t wordStart = before.substr(0, before.size() - 1).find_last_of(" \t\n([") + 1;
  const std::string_view wordBefore = before.substr(wordStart);
  if (startsWithAny(wordBefore, {"no ", "0 ", "zero ", "without ", "any "})) return false;
  if (!after.starts_with('s') && !after.starts_with("(s)")) return true;
  const std::string_view count = after.starts_with("s: ") ? after.substr(3) : wordBefore;
  return count.find_first_of("123456789") == 0;
}

// Whether a number with this text on either side is a line number.
bool isLineNumber(std::string_view before, std::string_view after) {
  const bool followsTheWord =
      endsWithAny(withoutFinal(before, " :#=.-"), {"line", "lines", "lineno", "line no", "line number"});
  const bool followsTheFile =
      endsWithAny(before, {".dj:", ".dj("}) || (before.ends_with(':') && after.starts_with(':'));
  const bool precedesAColumn = endsWithAny(before, {" at ", "["}) && after.starts_with(':');
  return followsTheWord || followsTheFile || precedesAColumn;
}

std::vector<std::uint32_t> lineNumbersIn(std::string_view message) {
  std::vector<std::uint32_t> numbers;
  std::size_t end = 0;
  for (std::size_t begin = 0; (begin = message.find_first_of(kDigits, end)) != kAbsent;) {
    const std::string_view sinceLastNumber = message.substr(end, begin - end);
    end = std::min(message.find_first_not_of(kDigits, begin), message.size());
    if (!numbers.empty() && (numbers.size() == 2 || sinceLastNumber != " and ")) break;
    if (!numbers.empty() || isLineNumber(message.substr(0, begin), message.substr(end))) {
      numbers.push_back(toNumber<std::uint32_t>(message.substr(begin, end - begin)).value_or(0));
    }
  }
  return numbers;
}

std::string withoutNumbers(std::string_view text) {
  std::string general;
  for (std::size_t begin = 0; (begin = text.find_first_of(kDigits)) != kAbsent;) {
    general.append(text.substr(0, begin)).append("N");
    text.remove_prefix(std::min(text.find_first_not_of(kDigits, begin), text.size()));
  }
  return general += text;
}

}  // namespace

bool hasLexErrorMessage(std::string_view printed) {
  const std::string lower = inLowerCase(withoutColours(printed));
  const std::string_view text = lower;
  constexpr std::size_t kContext = 16;
  for (const std::string_view phrase : {"lex error", "lexical error", "lexer error"}) {
    for (std::size_t at = 0; (at = text.find(phrase, at)) != kAbsent; at += phrase.size()) {
      const std::size_t start = at - std::min(at, kContext);
      if (reportsAnError(text.substr(start, at - start), text.substr(at + phrase.size(), kContext))) return true;
    }
  }
  return false;
}

std::optional<UncaughtFailure> readUncaughtFailure(std::string_view printed, int status) {
  for (const UncaughtFailure& failure : kUncaughtFailures) {
    if (status == failure.status && printed.find(failure.phrase) != kAbsent) return failure;
  }
  return std::nullopt;
}

std::vector<std::uint32_t> readErrorLines(std::string_view printed) {
  const std::string lower = inLowerCase(withoutColours(printed));
  std::vector<std::uint32_t> fallback;  // From a message that does not call itself an error.
  for (const std::string_view line : splitWords(lower, "\r\n")) {
    if (line.find("(ends on line") != kAbsent) continue;
    std::vector<std::uint32_t> numbers = lineNumbersIn(line);
    if (!numbers.empty() && line.find("error") != kAbsent) return numbers;
    if (fallback.empty()) fallback = std::move(numbers);
  }
  return fallback;
}

std::string gistOf(std::string_view printed) {
  const std::string plain = withoutColours(printed);
  const std::vector<std::string_view> lines = splitWords(plain, "\r\n");
  if (lines.empty()) return "";
  auto line = std::ranges::find_if(lines, [](std::string_view text) {
    const std::string lower = inLowerCase(std::string(text));
    return lower.find("error") != kAbsent || lower.find("exception") != kAbsent;
  });
  if (line == lines.end()) --line;
  std::string gist(*line);
  // A message may follow the file's name, or be indented below a heading such as "Semantic analysis error on line 3:".
  if (const std::size_t file = gist.find(".dj:"); file != kAbsent) {
    gist.erase(0, gist.find(' ', file));
  } else if (line + 1 != lines.end() && startsWithAny(line[1], {" ", "\t"})) {
    gist.append(" ").append(line[1]);
  }
  return withoutNumbers(joinWords(splitWords(gist)));
}

}  // namespace djc::grader
