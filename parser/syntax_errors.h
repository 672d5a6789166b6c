// Puts a syntax error into words.
//
// The grammar is strict, and knows nothing of common mistakes. They are recognised here, from the tokens around the
// place where the parser stopped, so a hint cannot change what is accepted or where it is rejected.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lexer/token.h"
#include "support/diagnostics.h"

namespace djc::parsing {

// What the innermost braces belong to.
enum class Level : std::uint8_t { Program, Class, Body, Block };

struct ErrorSite {
  const Source& source;
  const Edition& edition;
  TokenSet expected;
  Token found;
  Token previous;
  std::vector<Token> clause;          // The tokens since the last `;`, `{` or `}`.
  std::vector<Token> previousClause;  // Only when `found` is `}`.
  std::array<Token, 2> following;
  Level level = Level::Program;
  Span openBrace;

  bool beginsLine() const { return source.lineOf(previous.span.begin) != source.lineOf(found.span.begin); }
};

Diagnostic explainSyntaxError(const ErrorSite& site);

// Whether the error is that of a declaration that comes too late.
bool isAboutOrder(const Diagnostic& error);

// For `()` in an edition where a method has exactly one parameter.
Diagnostic explainEmptyList(const ErrorSite& site);

}  // namespace djc::parsing
