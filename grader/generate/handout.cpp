// The text is in handout.md. There, a line that begins `?CONDITIONS: ` is only for the editions in which they hold, and
// `[[CONDITIONS~yes~no]]` chooses within a line. The tables of tokens and of precedence are made from those that the
// scanner and the printer use.
#include "grader/generate/handout.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "grader/generate/notation.h"
#include "lexer/token.h"
#include "reference/precedence.h"

namespace djc::grader {
namespace {

constexpr std::string_view kText =
#include "grader/generate/handout.md.inc"
    ;

// In a table of Markdown, a bar ends the cell even in backquotes.
std::string cellFor(TokenKind kind) {
  return kind == TokenKind::Or ? "`\\|\\|`" : fmt::format("`{}`", infoOf(kind).spelling);
}

std::vector<TokenKind> spelledTokensOf(const Edition& edition) {
  const TokenSet missing = TokenSet::missingFrom(edition);
  std::vector<TokenKind> kinds;
  for (std::size_t index = 0; index < kTokens.size(); ++index) {
    const auto kind = static_cast<TokenKind>(index);
    if (!infoOf(kind).spelling.empty() && !missing.has(kind)) kinds.push_back(kind);
  }
  return kinds;
}

std::string tokenRows(const Edition& edition) {
  std::string rows;
  for (const TokenKind kind : spelledTokensOf(edition)) {
    rows +=
        fmt::format("| {} | {} | `{}` |\n", isKeyword(kind) ? "keyword" : "sign", cellFor(kind), infoOf(kind).dumpName);
  }
  rows.pop_back();
  return rows;
}

std::string_view groupingOf(TokenKind sign) {
  if (sign == TokenKind::Assert || sign == TokenKind::Not) return "prefix";
  if (reference::isComparison(sign)) return "does not chain";
  return sign == TokenKind::Assign ? "to the right" : "to the left";
}

std::string precedenceRows(const Edition& edition) {
  std::string rows;
  for (int level = reference::kLoosest; level < reference::kPrimary; ++level) {
    std::string signs;
    std::string_view grouping;
    for (const TokenKind kind : spelledTokensOf(edition)) {
      if (reference::tightnessOf(kind, edition.precedence) != level) continue;
      signs += cellFor(kind) + " ";
      grouping = groupingOf(kind);
    }
    if (!signs.empty()) rows += fmt::format("| {}| {} |\n", signs, grouping);
  }
  return rows + "| `.` | to the left |";
}

std::string fill(std::string_view slot, const Edition& edition) {
  if (slot == "TOKENS") return tokenRows(edition);
  if (slot == "PRECEDENCE") return precedenceRows(edition);
  if (slot == "EDITION") return describe(edition);
  // A choice keeps its spaces, so that it can be a part of a sentence.
  const std::size_t first = slot.find('~');
  const std::size_t second = std::min(slot.find('~', first + 1), slot.size());
  if (holds(slot.substr(0, first), edition)) return std::string(slot.substr(first + 1, second - first - 1));
  return std::string(slot.substr(std::min(second + 1, slot.size())));
}

}  // namespace

std::string handoutFor(const Edition& edition) {
  std::string text;
  for (const std::string_view line : linesOf(kText)) {
    const std::size_t colon = line.find(": ");
    if (!line.starts_with('?')) {
      text += line;
    } else if (holds(line.substr(1, colon - 1), edition)) {
      text += line.substr(colon + 2);
    }
  }
  return fillSlots(text, [&](std::string_view slot) { return fill(slot, edition); });
}

}  // namespace djc::grader
