// On a correct program the feed only notes braces and semicolons. After an error it rescans the text around it, to
// learn what it needs for the message and for the recovery.
#include "parser/token_feed.h"

#include <algorithm>
#include <utility>

#include "lexer/advice.h"

namespace djc::parsing {

using enum TokenKind;

namespace {

constexpr TokenSet kClauseEnds{Semicolon, LeftBrace, RightBrace};
// No statement begins with one of these.
constexpr TokenSet kContinuations{Plus, Minus, Times,  Equal, Less,       Greater,
                                  And,  Or,    Assign, Dot,   InstanceOf, Semicolon};

// The legal tokens that begin within the span.
std::vector<Token> tokensIn(const Source& source, Span span, const Edition& edition) {
  std::vector<Token> tokens;
  Scanner scanner(source.text().substr(0, span.end), edition, span.begin);
  for (Token token = scanner.next(); token.kind != End; token = scanner.next()) {
    if (token.kind != Illegal) tokens.push_back(token);
  }
  return tokens;
}

}  // namespace

TokenFeed::TokenFeed(const Source& source, const Edition& edition, Diagnostics& diagnostics)
    : source_(source), edition_(edition), diagnostics_(diagnostics), scanner_(source.text(), edition) {}

TokenFeed::TokenFeed(const Source& source, const Edition& edition, Diagnostics& diagnostics,
                     std::vector<Token> repaired)
    : TokenFeed(source, edition, diagnostics) {
  repaired_ = std::move(repaired);
}

Token TokenFeed::next() {
  if (mode_ == Mode::Resuming) {
    mode_ = Mode::Reading;
  } else if (mode_ != Mode::Skipping) {
    advance();
  }
  if (mode_ == Mode::Skipping) return skip();
  if (current_.kind == Illegal) reportIllegalToken();
  return current_;
}

void TokenFeed::advance() {
  switch (current_.kind) {
    case LeftBrace:
      openBraces_.push_back({current_.span, mode_ == Mode::EnteringBlock});
      if (mode_ == Mode::EnteringBlock) mode_ = Mode::Reading;
      break;
    case RightBrace:
      if (openBraces_.empty()) break;
      if (openBraces_.back().interruptsSkip) mode_ = Mode::Skipping;
      openBraces_.pop_back();
      break;
    case Main: isAfterMain_ |= openBraces_.empty() && mode_ == Mode::Reading; break;
    default: break;
  }
  if (kClauseEnds.has(current_.kind)) {
    previousClauseStart_ = clauseStart_;
    clauseStart_ = current_.span.end;
  }
  previous_ = current_;
  scan();
  // Blank lines at the end of the file, or the lack of a final newline, should not move an error.
  if (current_.kind == End) current_.span = {previous_.span.end, previous_.span.end};
}

void TokenFeed::scan() {
  current_ = repaired_.empty() ? scanner_.next() : repaired_[std::min(count_, repaired_.size() - 1)];
  ++count_;
}

void TokenFeed::reportIllegalToken() {
  // After a comment in Java's style the parse can go on as if it were not there.
  while (current_.kind == Illegal) {
    const std::string_view text = source_.text(current_.span);
    if (claimError() && !diagnostics_.overflowed()) {
      Diagnostic error = explainIllegalToken(source_, current_.span, edition_);
      const auto isSame = [&](const Diagnostic& earlier) { return earlier.message == error.message; };
      const bool isKnownName =
          text.starts_with('_') && std::any_of(diagnostics_.all().begin(), diagnostics_.all().end(), isSame);
      if (!isKnownName) diagnostics_.add(std::move(error));
    }
    if (!text.starts_with("/*") || !text.ends_with("*/") || diagnostics_.overflowed()) return;
    scan();
  }
}

// False if an error has already been reported at this token.
bool TokenFeed::claimError() {
  errorsAtCulprit_ = culprit_ == count_ ? errorsAtCulprit_ + 1 : 1;
  culprit_ = count_;
  lacksSemicolon_ = false;
  return errorsAtCulprit_ == 1;
}

void TokenFeed::reportSyntaxError(TokenSet expected) {
  // What seems to be missing at the end may have been skipped.
  const bool isFollowOn = current_.kind == End && openBraces_.empty() && !diagnostics_.empty();
  if (!claimError() || isFollowOn) return;
  expected.remove(TokenSet::missingFrom(edition_));
  const ErrorSite site = describeSite(expected);
  lacksSemicolon_ = expected.has(Semicolon) && site.beginsLine();
  if (diagnostics_.overflowed()) return;
  Diagnostic error = explainSyntaxError(site);
  // One stray expression or method puts a whole run of declarations out of place.
  const bool continuesRun =
      clauseStart_ == resumedAt_ && isAboutOrder(error) && error.message == diagnostics_.all().back().message;
  if (!continuesRun) diagnostics_.add(std::move(error));
}

void TokenFeed::checkEmptyList() {
  if (edition_.has(Feature::ParameterLists) || diagnostics_.overflowed()) return;
  diagnostics_.add(explainEmptyList(describeSite({})));
}

Level TokenFeed::level() const {
  const std::size_t depth = openBraces_.size() + (isAfterMain_ ? 1 : 0);
  return static_cast<Level>(std::min(depth, static_cast<std::size_t>(Level::Block)));
}

ErrorSite TokenFeed::describeSite(TokenSet expected) const {
  ErrorSite site{
      .source = source_, .edition = edition_, .expected = expected, .found = current_, .previous = previous_};
  site.clause = tokensIn(source_, {clauseStart_, current_.span.begin}, edition_);
  if (current_.kind == RightBrace) {
    site.previousClause = tokensIn(source_, {previousClauseStart_, clauseStart_}, edition_);
  }
  Scanner ahead(source_.text(), edition_, current_.span.end);
  site.following = {ahead.next(), ahead.next()};
  site.level = openBraces_.empty() ? Level::Program : level();
  if (!openBraces_.empty()) site.openBrace = openBraces_.back().span;
  return site;
}

bool TokenFeed::recover() {
  if (current_.kind == End || errorsAtCulprit_ > 2) return false;
  mode_ = Mode::Skipping;
  if (!repaired_.empty()) return true;
  if (diagnostics_.overflowed()) return false;
  // With a brace missing, what the rest of the file belongs to is a guess, and a guess should not be reported.
  areBracesKnownToBalance_ = areBracesKnownToBalance_ || areBracesBalanced();
  return areBracesKnownToBalance_;
}

bool TokenFeed::areBracesBalanced() const {
  std::int64_t depth = 0;
  Scanner scanner(source_.text(), edition_);
  for (TokenKind kind = scanner.next().kind; kind != End && depth >= 0; kind = scanner.next().kind) {
    if (kind == LeftBrace) ++depth;
    if (kind == RightBrace) --depth;
  }
  return depth == 0;
}

Token TokenFeed::skip() {
  while (!isAtEndOfSkip()) {
    if (current_.kind == LeftBrace && shouldParseBlock()) {
      mode_ = Mode::EnteringBlock;
      return current_;
    }
    const std::size_t depth = openBraces_.size();
    do advance();
    while (openBraces_.size() > depth && current_.kind != End);
  }
  mode_ = Mode::Resuming;
  resumedAt_ = clauseStart_ = current_.span.begin;
  return {Skipped, {current_.span.begin, current_.span.begin}};
}

bool TokenFeed::isAtEndOfSkip() const {
  if (current_.kind == End || (current_.kind == RightBrace && !openBraces_.empty())) return true;
  if (level() == Level::Program) {
    const bool isName = TokenSet{Class, Extends}.has(previous_.kind);
    return TokenSet{Class, Main}.has(current_.kind) && !isName;
  }
  if (openBraces_.empty()) return false;  // Nothing may follow `main`.

  // The token at fault may well begin the next statement. If it fails there too, it is skipped.
  const bool isAtCulprit = culprit_ == count_;
  if (isAtCulprit && errorsAtCulprit_ > 1) return false;
  if (isAtCulprit && lacksSemicolon_) return true;
  if (current_.kind == Else) return false;
  if (current_.kind == Identifier && isAtCulprit && peek() == LeftBrace) return false;  // A misspelt `else`.
  if (previous_.kind == RightBrace) return current_.kind != Semicolon;
  if (previous_.kind != Semicolon || isAtCulprit) return false;
  const bool isStray = culprit_ == count_ - 1 && kContinuations.has(current_.kind);
  return !isStray && !isInParentheses();
}

TokenKind TokenFeed::peek() const { return Scanner(source_.text(), edition_, current_.span.end).next().kind; }

// The block must be of the kind that the grammar expects here, and have something in it.
bool TokenFeed::shouldParseBlock() const {
  if (peek() == RightBrace) return false;
  const std::vector<Token> clause = tokensIn(source_, {clauseStart_, current_.span.begin}, edition_);
  const bool opensClass = std::any_of(clause.begin(), clause.end(), [](Token token) { return token.kind == Class; });
  return opensClass == (level() == Level::Program);
}

// Whether the `;` just passed is inside parentheses, as in `for (a; b; c)`. That shows in an unmatched `)` soon after.
bool TokenFeed::isInParentheses() const {
  Scanner ahead(source_.text(), edition_, current_.span.begin);
  int depth = 0;
  int semicolons = 0;
  while (depth >= 0 && semicolons < 2) {
    const TokenKind kind = ahead.next().kind;
    if (TokenSet{End, LeftBrace, RightBrace}.has(kind)) return false;
    if (kind == Semicolon) ++semicolons;
    if (kind == LeftParen) ++depth;
    if (kind == RightParen) --depth;
  }
  return depth < 0 && (culprit_ == count_ - 1 || ahead.next().kind == LeftBrace);
}

}  // namespace djc::parsing
