// Hands tokens to the parser as it asks for them, and gets it going again after an error.
//
// Bison's own recovery throws tokens away with no regard for braces, which turns one mistake into many. The feed
// follows the braces, so it can pass over exactly the rest of the statement, member or class that has the error, and
// then gives a Skipped token. It still hands over any block on the way, since that may have errors of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "lexer/scanner.h"
#include "parser/syntax_errors.h"
#include "support/diagnostics.h"

namespace djc::parsing {

class TokenFeed {
 public:
  TokenFeed(const Source& source, const Edition& edition, Diagnostics& diagnostics);
  // Hands over these tokens in place of the scanner's, and goes on past the limit on errors. The last must be End.
  TokenFeed(const Source& source, const Edition& edition, Diagnostics& diagnostics, std::vector<Token> repaired);

  const Edition& edition() const { return edition_; }

  // An Illegal token has been reported by the time it is returned.
  Token next();

  // These three concern the token that was returned last.
  void reportSyntaxError(TokenSet expected);
  // It is the `)` of an empty list of parameters or arguments, which only some editions allow.
  void checkEmptyList();
  // Starts to skip, from that token on. False if the parse should end instead.
  bool recover();

 private:
  struct Brace {
    Span span;
    bool interruptsSkip = false;
  };

  void advance();
  void scan();
  void reportIllegalToken();
  bool claimError();
  ErrorSite describeSite(TokenSet expected) const;
  Level level() const;

  Token skip();
  bool isAtEndOfSkip() const;
  TokenKind peek() const;
  bool shouldParseBlock() const;
  bool isInParentheses() const;
  bool areBracesBalanced() const;

  const Source& source_;
  const Edition& edition_;
  Diagnostics& diagnostics_;
  Scanner scanner_;
  std::vector<Token> repaired_;

  // Where we are. All but `current_` describe the text before the current token.
  Token current_{TokenKind::Skipped};
  Token previous_;
  std::size_t count_ = 0;          // The tokens read so far, which is the number of the current one.
  std::uint32_t clauseStart_ = 0;  // Just after the last `;`, `{` or `}`.
  std::uint32_t previousClauseStart_ = 0;
  std::vector<Brace> openBraces_;
  bool isAfterMain_ = false;

  // Recovery.
  enum class Mode : std::uint8_t { Reading, Skipping, Resuming, EnteringBlock };
  Mode mode_ = Mode::Reading;
  std::optional<std::size_t> culprit_;  // The number of the token of the last error.
  std::optional<std::uint32_t> resumedAt_;
  int errorsAtCulprit_ = 0;
  bool lacksSemicolon_ = false;  // The last error looks like a `;` left off the end of a line.
  bool areBracesKnownToBalance_ = false;
};

}  // namespace djc::parsing
