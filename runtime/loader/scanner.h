// Cuts DISM text into tokens, either exactly as the course's simulator does, or as a person would.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/loader.h"

namespace djc::dism {

enum class TokenKind : std::uint8_t {
  Opcode,
  Number,
  Label,
  Colon,
  End,
  // A program that has any of the rest is rejected.
  Illegal,         // One byte that begins no token. Only `nextAsTheCourseDoes` gives this.
  Malformed,       // All that lies between two blanks, if an illegal byte is among it: `r1`, `HLT`, `#my_label`.
  Comma,           // As other assembly languages have between operands.
  ForeignComment,  // One that begins with `//`, `/*` or `# `.
};

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;
  Opcode opcode{};
  bool startsLine = false;  // A line break lies between it and the token before.
};

constexpr bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool isLetter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }
constexpr bool isLetterOrDigit(char byte) { return isDigit(byte) || isLetter(byte); }

constexpr bool isAllowed(Opcode opcode, BranchSet branches) {
  return !(opcode == Opcode::Blt && branches == BranchSet::OnlyBgt) &&
         !(opcode == Opcode::Bgt && branches == BranchSet::OnlyBlt);
}

class Scanner {
 public:
  explicit Scanner(std::string_view text, BranchSet branches = BranchSet::Both) : text_(text), branches_(branches) {}

  // The course's tokens need no blanks between them: `mov1-2` is three.
  Token nextAsTheCourseDoes();
  // The same, except that an illegal byte comes with the rest of its word, so that a message can speak of the word.
  Token next();

 private:
  char at(std::uint32_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  template <typename Predicate>
  void skipWhile(Predicate belongs);
  // Gives whether it passed a line break.
  bool skipBlanksAndComments();
  TokenKind scan(Opcode& opcode);
  TokenKind scanMistake();
  bool isAtEndOfWord() const;
  bool restOfWordIsLegal();

  std::string_view text_;
  BranchSet branches_;
  std::uint32_t offset_ = 0;
  std::uint32_t legalUntil_ = 0;  // The end of the last word that was found to hold several tokens.
};

}  // namespace djc::dism
