// The topics that need only a case's tokens: the tokens themselves, the rules of scanning, and pairs of operators.
//
// A compiler may stop at its first error, so nothing after a lexical or syntax error counts as tested.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "grader/coverage/topics.h"

namespace djc::grader {
namespace {

using enum TokenKind;

constexpr const char* kName = "a name";
constexpr const char* kNumber = "a number";
constexpr const char* kComment = "a comment";
constexpr const char* kIllegal = "an illegal character";
constexpr const char* kLongestMatch = "a name that begins with a keyword";
constexpr const char* kDigitInName = "a digit in a name";
constexpr const char* kInnerUnderscore = "`_` inside a name";
constexpr const char* kLeadingUnderscore = "`_` at the start of a name";
constexpr const char* kLeadingZero = "a leading zero";

constexpr TokenSet kBinary = {Assign, Or, And, Equal, Less, Greater, Plus, Minus, Times};

std::string itemFor(const TokenInfo& token, const Edition& edition) {
  const bool isMissing = token.feature && !edition.has(*token.feature);
  return fmt::format("`{}`{}", token.spelling, isMissing ? ", which is no token here" : "");
}

std::string itemFor(OperatorPair pair) {
  return fmt::format("`{}` before `{}`", infoOf(pair.first).spelling, infoOf(pair.second).spelling);
}

std::span<const Token> testedTokens(const Specimen& specimen) {
  if (specimen.parses()) return specimen.tokens;
  const std::uint32_t culprit = specimen.checked.diagnostics.all().front().culprit.begin;
  const auto count =
      std::ranges::count_if(specimen.tokens, [&](const Token& token) { return token.span.begin <= culprit; });
  return std::span(specimen.tokens).first(static_cast<std::size_t>(count));
}

void noteName(std::string_view name, const Edition& edition, Items& found) {
  found.emplace_back(kName);
  if (name.find_first_of("0123456789") != std::string_view::npos) found.emplace_back(kDigitInName);
  if (name.find('_', 1) != std::string_view::npos) found.emplace_back(kInnerUnderscore);
  const TokenSet missing = TokenSet::missingFrom(edition);
  for (std::size_t index = 0; index < kTokens.size(); ++index) {
    const auto kind = static_cast<TokenKind>(index);
    if (isKeyword(kind) && !missing.has(kind) && name.starts_with(infoOf(kind).spelling)) {
      found.emplace_back(kLongestMatch);
    }
  }
}

bool isDigitAt(std::string_view text, std::size_t offset) {
  return offset < text.size() && text[offset] >= '0' && text[offset] <= '9';
}

}  // namespace

Items tokenItems(const Edition& edition) {
  Items items = {kName, kNumber};
  for (const TokenInfo& token : kTokens) {
    if (!token.spelling.empty()) items.push_back(itemFor(token, edition));
  }
  items.insert(items.end(),
               {kComment, kIllegal, kLongestMatch, kDigitInName, kInnerUnderscore, kLeadingUnderscore, kLeadingZero});
  return items;
}

Items tokensIn(const Specimen& specimen) {
  Items found;
  const Source& source = specimen.source;
  Token previous;
  for (const Token& token : testedTokens(specimen)) {
    const std::string_view text = source.text(token.span);
    const auto spelled = std::ranges::find(kTokens, text, &TokenInfo::spelling);
    if (spelled != kTokens.end()) found.push_back(itemFor(*spelled, specimen.edition));
    if (token.kind == Identifier) noteName(text, specimen.edition, found);
    if (token.kind == Number) found.emplace_back(kNumber);
    if (token.kind == Illegal) found.emplace_back(kIllegal);
    if (text.starts_with('0') && isDigitAt(source.text(), token.span.begin + 1)) found.emplace_back(kLeadingZero);
    if (text.starts_with('_')) {
      const bool followsName = previous.kind == Identifier && previous.span.end == token.span.begin;
      found.emplace_back(followsName ? kInnerUnderscore : kLeadingUnderscore);
    }
    if (source.text({previous.span.end, token.span.begin}).find("//") != std::string_view::npos) {
      found.emplace_back(kComment);
    }
    previous = token;
  }
  return found;
}

std::vector<OperatorPair> operatorPairsOf(const Edition& edition) {
  const TokenSet missing = TokenSet::missingFrom(edition);
  std::vector<OperatorPair> pairs;
  for (const TokenKind first : {Assert, Assign, Or, And, Equal, Less, Greater, Plus, Minus, Times, Not}) {
    for (const TokenKind second : {Assign, Or, And, Equal, Less, Greater, Plus, Minus, Times, InstanceOf, Dot}) {
      if (!missing.has(first) && !missing.has(second)) pairs.push_back({first, second});
    }
  }
  return pairs;
}

Items precedenceItems(const Edition& edition) {
  Items items;
  for (const OperatorPair pair : operatorPairsOf(edition)) items.push_back(itemFor(pair));
  return items;
}

Items precedenceIn(const Specimen& specimen) {
  Items found;
  // For each bracket that is open, the operator in it that is waiting for its right operand to end.
  std::vector<std::optional<TokenKind>> waiting(1);
  for (const Token& token : testedTokens(specimen)) {
    const TokenKind kind = token.kind;
    const bool takesLeftOperand = kBinary.has(kind) || kind == InstanceOf || kind == Dot;
    if (takesLeftOperand && waiting.back()) found.push_back(itemFor({*waiting.back(), kind}));
    if (kBinary.has(kind) || isPrefix(kind)) waiting.back() = kind;
    if (kind == Semicolon || kind == Comma) waiting.back().reset();
    if (kind == LeftParen || kind == LeftBrace) waiting.emplace_back();
    if ((kind == RightParen || kind == RightBrace) && waiting.size() > 1) waiting.pop_back();
  }
  return found;
}

}  // namespace djc::grader
