// Compilers print more than their dump:
//
//     file name: good1.dj
//     ****** begin abstract syntax tree ******
//     0:PROGRAM   (ends on line 1)
//     ...
//     Done.
//
// So a dump runs from the first line that is surely part of one to the last such line. Between those two, a line counts
// if it has the mere shape of tokens or of a node, so that a misspelt or invented one is not overlooked.
#include "grader/judge/dumps.h"

#include <algorithm>
#include <span>

#include "grader/judge/colours.h"
#include "lexer/token.h"
#include "support/text.h"

namespace djc::grader {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_";

struct Line {
  std::vector<DumpItem> items;
  bool hasTheShape = false;
  bool isSure = false;
};

std::vector<Line> readLines(std::string_view printed, Line (*read)(std::string_view)) {
  std::vector<Line> lines;
  for (const std::string_view line : splitWords(printed, "\r\n")) lines.push_back(read(line));
  return lines;
}

std::vector<DumpItem> itemsOf(std::vector<Line> lines) {
  while (!lines.empty() && !lines.back().isSure) lines.pop_back();
  std::vector<DumpItem> items;
  for (Line& line : lines) {
    if (!line.isSure && (items.empty() || !line.hasTheShape)) continue;
    for (DumpItem& item : line.items) items.push_back(std::move(item));
  }
  return items;
}

// `PLUS` of "PLUS", and `ID` of "ID(x)". It is empty if the word is not of either form.
std::string_view nameIn(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('('));
  return name.find_first_not_of(kCapitals) == std::string_view::npos ? name : "";
}

bool looksLikeToken(std::string_view word) { return !nameIn(word).empty(); }

bool isToken(std::string_view word) {
  return std::ranges::find(kTokens, nameIn(word), &TokenInfo::dumpName) != kTokens.end();
}

// The dump is one line, and often no line break sets it apart: "Tokens: MAIN ... ENDOFFILE Finished."
std::span<const std::string_view> withoutRemarks(std::span<const std::string_view> words) {
  const auto firstToken = std::ranges::find_if(words, isToken);
  if (std::any_of(words.begin(), firstToken, [](std::string_view word) { return word.ends_with(':'); })) {
    words = words.subspan(static_cast<std::size_t>(firstToken - words.begin()));
  }
  const auto end = std::ranges::find(words, infoOf(TokenKind::End).dumpName);
  if (end == words.end() || std::any_of(end + 1, words.end(), isToken)) return words;
  return words.first(static_cast<std::size_t>(end + 1 - words.begin()));
}

Line readTokens(std::string_view printed) {
  const std::string plain = withoutColours(printed);
  const std::vector<std::string_view> all = splitWords(plain);
  const std::span<const std::string_view> words = withoutRemarks(all);
  const auto tokenCount = static_cast<std::size_t>(std::ranges::count_if(words, isToken));
  // A banner may hold a token or two by chance: "TOKENS FOR good1.dj".
  Line line{.hasTheShape = std::ranges::all_of(words, looksLikeToken),
            .isSure = tokenCount > 2 || 2 * tokenCount > words.size()};
  for (const std::string_view word : words) {
    line.items.push_back({std::string(word), printed, static_cast<std::size_t>(word.data() - plain.data())});
  }
  return line;
}

// Compilers of the course differ in the indentation, in the line numbers, and in whether `false` carries a (0).
Line readNode(std::string_view printed) {
  const std::string plain = withoutColours(printed);
  const std::size_t lineNote = plain.find("(ends on line");
  std::string node;
  for (const std::string_view word : splitWords(std::string_view(plain).substr(0, lineNote))) node += word;
  if (node.ends_with(":FALSE_LITERAL_EXPR(0)")) node.erase(node.rfind('('));
  if (node.ends_with("0:PROGRAM")) node = "0:PROGRAM";  // What came before may have left its line open.
  if (node.empty()) return {};

  const std::size_t colon = node.find_first_not_of(kDigits);
  const bool hasDepth = colon > 0 && colon != std::string::npos && node[colon] == ':';
  const bool hasName = hasDepth && !nameIn(std::string_view(node).substr(colon + 1)).empty();
  return {{{node, printed}}, hasDepth, hasName || lineNote != std::string::npos};
}

}  // namespace

std::vector<DumpItem> readTokenDump(std::string_view printed) {
  std::vector<Line> lines = readLines(printed, readTokens);
  // Where each token has a line to itself, a lone `COMMENT` above the first is an extra token, and no banner.
  for (auto line = std::ranges::find_if(lines, &Line::isSure); line != lines.begin() && line != lines.end(); --line) {
    Line& above = *(line - 1);
    if (line->items.size() != 1 || above.items.size() != 1 || !above.hasTheShape) break;
    above.isSure = true;
  }
  return itemsOf(std::move(lines));
}

std::vector<DumpItem> readTreeDump(std::string_view printed) { return itemsOf(readLines(printed, readNode)); }

}  // namespace djc::grader
