// A program's text and tokens, with a list of changes to make. What is not changed keeps its comments and its layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lexer/token.h"
#include "support/source.h"

namespace djc::reference {

// Every token, illegal ones included. The last is End.
std::vector<Token> tokensOf(std::string_view text, const Edition& edition);

class TextEditor {
 public:
  TextEditor(const Source& source, const Edition& edition);

  const std::vector<Token>& tokens() const { return tokens_; }
  std::string textOf(Span span) const { return std::string(source_.text(span)); }
  // The index of the first token that begins at `offset` or later.
  std::size_t tokenAt(std::uint32_t offset) const;
  // End for a place before the first token or after the last.
  TokenKind kindAt(std::size_t index) const { return index < tokens_.size() ? tokens_[index].kind : TokenKind::End; }

  // What to put between two statements when the second is at `offset`: a new line if that begins one, or else a space.
  std::string separatorAt(std::uint32_t offset) const;
  // A name like `wish` that is new to the program and is no edition's keyword.
  std::string freshName(const std::string& wish);

  // Changes must not overlap. Insertions at one place keep their order.
  void replace(Span span, std::string text) { changes_.push_back({span, std::move(text)}); }
  void insert(std::uint32_t offset, std::string text) { replace({offset, offset}, std::move(text)); }
  // Takes the spaces after the token too.
  void remove(const Token& token);

  std::string result();
  // Where the token that began at `offset` begins in the result.
  std::uint32_t offsetInResult(std::uint32_t offset) const;

 private:
  struct Change {
    Span span;
    std::string text;
  };

  const Source& source_;
  std::vector<Token> tokens_;
  std::set<std::string, std::less<>> names_;
  std::map<std::string, std::size_t> lastSuffix_;  // The number last put after each wish.
  std::vector<Change> changes_;
};

// "left" becomes "Left", for joining to another word.
std::string capitalised(std::string word);

}  // namespace djc::reference
