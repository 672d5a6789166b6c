// What to say about words and signs that come from Java or from another edition of DJ.
//
// This is consulted only once a stage has found an error, so advice can change the wording and nothing else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lexer/edition.h"
#include "lexer/token.h"
#include "support/diagnostics.h"
#include "support/spelling.h"

namespace djc {

struct Advice {
  Span span;
  std::string message;
  std::string help;
  std::optional<Edit> fix;
  std::vector<std::string> options;  // For a construct of another edition.

  Diagnostic toError(Stage stage) &&;
};

// Where a word of Java's would stand.
enum class WordUse : std::uint8_t {
  Type,     // int
  Leading,  // public, return: at the start of a declaration or statement.
  Value,    // super, println: as a variable or a method.
};

// For a name that is a keyword of another edition, or one of Java's words with that use.
std::optional<Advice> adviseOnWord(const Source& source, Span word, WordUse use, const Edition& edition);

// For an operator of Java's that is made of DJ's signs, such as `!=` or `++`, if one begins at `offset`.
std::optional<Advice> adviseOnOperator(const Source& source, std::uint32_t offset, const Edition& edition);

// With "did you mean ...?" and its fix, if the corrector has found something.
Advice adviseOnSpelling(Span word, std::string message, const SpellingCorrector& corrector);

// "`while` is not in DJ 2024; use `for`". The driver adds an option that allows the construct, once it has tried it.
Advice notInEdition(Span span, std::string_view construct, Feature feature, const Edition& edition);

Diagnostic explainIllegalToken(const Source& source, Span token, const Edition& edition);

// An error if the file is in UTF-16 or the like, when the scanner would find fault with every other byte.
std::optional<Diagnostic> checkEncoding(const Source& source);

}  // namespace djc
