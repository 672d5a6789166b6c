// One pass over the tokens, which keeps count of the open braces.
#include "parser/brace_repair.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "lexer/scanner.h"

namespace djc::parsing {
namespace {

using enum TokenKind;

constexpr TokenSet kTypes{Nat, Bool, Object, Identifier};

class BraceRepair {
 public:
  BraceRepair(const Source& source, const Edition& edition) {
    Scanner scanner(source.text(), edition);
    do {
      const Token token = scanner.next();
      const bool isJavaComment = token.kind == Illegal && source.text(token.span).starts_with("/*");
      if (!isJavaComment) tokens_.push_back(token);
    } while (tokens_.empty() || tokens_.back().kind != End);
    repaired_.reserve(tokens_.size());
  }

  std::vector<Token> run() && {
    for (; index_ < tokens_.size(); ++index_) {
      const bool followsFinal = index_ > 0 && tokens_[index_ - 1].kind == Final;
      if (!followsFinal || kindAt(0) == End) noteDeclaration(kindAt(0) == Final ? 1 : 0);
      if (bodyStart_ == index_ && kindAt(0) != LeftBrace && depth_ < keptOpen_) insertOpeningBrace();
      copyToken();
    }
    return std::move(repaired_);
  }

 private:
  TokenKind kindAt(std::size_t distance) const { return tokens_[std::min(index_ + distance, tokens_.size() - 1)].kind; }

  // If a declaration begins here, after `prefix` tokens, closes what must end before it.
  void noteDeclaration(std::size_t prefix) {
    if (kindAt(0) == End) {
      begin(0, 0, std::nullopt);
    } else if (kindAt(prefix) == Class && kindAt(prefix + 1) == Identifier) {
      const bool isWhole = kindAt(prefix + 2) == Extends && kTypes.has(kindAt(prefix + 3));
      begin(0, 1, isWhole ? std::optional(index_ + prefix + 4) : std::nullopt);
      isInClass_ = true;
    } else if (kindAt(0) == Main && (kindAt(1) == LeftBrace || depth_ == 0 || droppedInARow_ > 0)) {
      begin(0, 1, index_ + 1);
      isInClass_ = false;
    } else if (isInClass_ && depth_ > 0 && beginsMethod(prefix)) {
      begin(1, 2, endOfParameters(prefix + 3));
    }
  }

  // `T f(T x` or `T f() {`. Less would not do: a name at the end of one line and a call on the next begin alike.
  bool beginsMethod(std::size_t prefix) const {
    if (!kTypes.has(kindAt(prefix)) || kindAt(prefix + 1) != Identifier || kindAt(prefix + 2) != LeftParen)
      return false;
    const TokenKind first = kindAt(prefix + 3);
    const TokenKind second = kindAt(prefix + 4);
    return first == Nat || first == Bool || (kTypes.has(first) && second == Identifier) ||
           (first == RightParen && second == LeftBrace);
  }

  // The index of the token after the `)`, if the list has one.
  std::optional<std::size_t> endOfParameters(std::size_t distance) const {
    while (kTypes.has(kindAt(distance)) || kindAt(distance) == Comma) ++distance;
    return kindAt(distance) == RightParen ? std::optional(index_ + distance + 1) : std::nullopt;
  }

  void begin(std::uint32_t depth, std::uint32_t depthInside, std::optional<std::size_t> bodyStart) {
    // A `}` that was dropped just before is given back, so that a finished declaration ends where it was typed.
    std::size_t dropped = index_ - droppedInARow_;
    for (; depth_ > depth; --depth_) repaired_.push_back(dropped < index_ ? tokens_[dropped++] : braceHere(RightBrace));
    keptOpen_ = depthInside;
    bodyStart_ = bodyStart;
  }

  Token braceHere(TokenKind kind) const { return {kind, {tokens_[index_].span.begin, tokens_[index_].span.begin}}; }

  void insertOpeningBrace() {
    repaired_.push_back(braceHere(LeftBrace));
    ++depth_;
  }

  void copyToken() {
    const TokenKind kind = kindAt(0);
    const bool isDropped = kind == RightBrace && depth_ <= keptOpen_;
    droppedInARow_ = isDropped ? droppedInARow_ + 1 : 0;
    if (isDropped) return;
    if (kind == LeftBrace) ++depth_;
    if (kind == RightBrace) --depth_;
    repaired_.push_back(tokens_[index_]);
  }

  std::vector<Token> tokens_;
  std::vector<Token> repaired_;
  std::size_t index_ = 0;
  std::uint32_t depth_ = 0;
  std::uint32_t keptOpen_ = 0;            // No `}` may take the depth below this until the next declaration.
  std::size_t droppedInARow_ = 0;         // Of the tokens just before this one.
  std::optional<std::size_t> bodyStart_;  // Where the current declaration's `{` belongs.
  bool isInClass_ = false;
};

}  // namespace

std::vector<Token> repairBraces(const Source& source, const Edition& edition) {
  return BraceRepair(source, edition).run();
}

}  // namespace djc::parsing
