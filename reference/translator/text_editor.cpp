// Changes are gathered against the old text and made all at once, so that no change moves the place of another.
#include "reference/translator/text_editor.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "lexer/scanner.h"

namespace djc::reference {

std::vector<Token> tokensOf(std::string_view text, const Edition& edition) {
  Scanner scanner(text, edition);
  std::vector<Token> tokens = {scanner.next()};
  while (tokens.back().kind != TokenKind::End) tokens.push_back(scanner.next());
  return tokens;
}

TextEditor::TextEditor(const Source& source, const Edition& edition)
    : source_(source), tokens_(tokensOf(source.text(), edition)) {}

std::size_t TextEditor::tokenAt(std::uint32_t offset) const {
  const auto isBefore = [offset](const Token& token) { return token.span.begin < offset; };
  return static_cast<std::size_t>(std::partition_point(tokens_.begin(), tokens_.end(), isBefore) - tokens_.begin());
}

std::string TextEditor::separatorAt(std::uint32_t offset) const {
  const std::string_view before = source_.text({source_.spanOfLine(source_.lineOf(offset)).begin, offset});
  return before.find_first_not_of(" \t") == std::string_view::npos ? "\n" + std::string(before) : " ";
}

std::string TextEditor::freshName(const std::string& wish) {
  if (names_.empty()) {
    for (const TokenInfo& info : kTokens) names_.emplace(info.spelling);
    for (const Token& token : tokens_) names_.emplace(source_.text(token.span));
  }
  if (names_.insert(wish).second) return wish;
  std::size_t& number = lastSuffix_.try_emplace(wish, 1).first->second;
  while (!names_.insert(wish + std::to_string(++number)).second) continue;
  return wish + std::to_string(number);
}

void TextEditor::remove(const Token& token) {
  const std::size_t end = std::min(source_.text().find_first_not_of(" \t", token.span.end), source_.text().size());
  replace({token.span.begin, static_cast<std::uint32_t>(end)}, "");
}

std::string TextEditor::result() {
  std::stable_sort(changes_.begin(), changes_.end(), [](const Change& one, const Change& other) {
    return std::pair(one.span.begin, one.span.end) < std::pair(other.span.begin, other.span.end);
  });
  std::string text;
  std::uint32_t copied = 0;
  for (const Change& change : changes_) {
    text.append(source_.text({copied, change.span.begin})).append(change.text);
    copied = change.span.end;
  }
  return text.append(source_.text().substr(copied));
}

std::uint32_t TextEditor::offsetInResult(std::uint32_t offset) const {
  std::uint32_t moved = offset;
  for (const Change& change : changes_) {
    if (change.span.end > offset) continue;
    moved += static_cast<std::uint32_t>(change.text.size()) - (change.span.end - change.span.begin);
  }
  return moved;
}

std::string capitalised(std::string word) {
  if (!word.empty()) word.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(word.front())));
  return word;
}

}  // namespace djc::reference
