// A scanner written by hand, since DISM has only four kinds of token and its files can be very large.
#include "runtime/loader/scanner.h"

#include <algorithm>

namespace djc::dism {
namespace {

constexpr bool isLineBreak(char byte) { return byte == '\n' || byte == '\r'; }
constexpr bool isSpace(char byte) { return byte == ' ' || byte == '\t'; }
constexpr bool isBlank(char byte) { return isSpace(byte) || isLineBreak(byte); }

}  // namespace

template <typename Predicate>
void Scanner::skipWhile(Predicate belongs) {
  while (offset_ < text_.size() && belongs(text_[offset_])) ++offset_;
}

bool Scanner::skipBlanksAndComments() {
  bool passedLineBreak = false;
  while (true) {
    skipWhile(isSpace);
    if (at(offset_) == ';') skipWhile([](char byte) { return !isLineBreak(byte); });
    if (!isLineBreak(at(offset_))) return passedLineBreak;
    passedLineBreak = true;
    ++offset_;
  }
}

TokenKind Scanner::scan(Opcode& opcode) {
  if (offset_ == text_.size()) return TokenKind::End;
  const char first = text_[offset_++];
  if (isDigit(first) || (first == '-' && isDigit(at(offset_)))) {
    skipWhile(isDigit);
    return TokenKind::Number;
  }
  if (first == '#' && isLetterOrDigit(at(offset_))) {
    skipWhile(isLetterOrDigit);
    return TokenKind::Label;
  }
  if (first == ':') return TokenKind::Colon;
  for (std::size_t index = 0; index < kOpcodes.size(); ++index) {
    const std::string_view name = kOpcodes[index].name;
    if (name[0] != first || name[1] != at(offset_) || name[2] != at(offset_ + 1)) continue;
    opcode = static_cast<Opcode>(index);
    if (!isAllowed(opcode, branches_)) break;
    offset_ += 2;
    return TokenKind::Opcode;
  }
  return TokenKind::Illegal;
}

Token Scanner::nextAsTheCourseDoes() {
  Token token;
  token.startsLine = skipBlanksAndComments();
  token.span.begin = offset_;
  token.kind = scan(token.opcode);
  token.span.end = offset_;
  return token;
}

bool Scanner::isAtEndOfWord() const {
  const char byte = at(offset_);
  if (offset_ == text_.size() || isBlank(byte) || byte == ';' || byte == ':' || byte == ',') return true;
  return byte == '/' && (at(offset_ + 1) == '/' || at(offset_ + 1) == '*');
}

bool Scanner::restOfWordIsLegal() {
  if (offset_ < legalUntil_) return true;
  Scanner ahead = *this;
  for (Opcode unused{}; !ahead.isAtEndOfWord();) {
    if (ahead.scan(unused) == TokenKind::Illegal) return false;
  }
  legalUntil_ = ahead.offset_;
  return true;
}

TokenKind Scanner::scanMistake() {
  const std::string_view rest = text_.substr(offset_++);
  if (rest.starts_with(',')) return TokenKind::Comma;
  if (rest.starts_with("/*")) {
    offset_ += static_cast<std::uint32_t>(std::min(rest.find("*/", 2), rest.size() - 2) + 1);
    return TokenKind::ForeignComment;
  }
  if (rest.starts_with("//") || (rest.starts_with('#') && isSpace(at(offset_)))) {
    skipWhile([](char byte) { return !isLineBreak(byte); });
    return TokenKind::ForeignComment;
  }
  while (!isAtEndOfWord()) ++offset_;
  return TokenKind::Malformed;
}

Token Scanner::next() {
  Token token = nextAsTheCourseDoes();
  if (token.kind == TokenKind::Colon ||
      (token.kind != TokenKind::Illegal && (isAtEndOfWord() || restOfWordIsLegal()))) {
    return token;
  }
  offset_ = token.span.begin;
  token.kind = scanMistake();
  token.span.end = offset_;
  return token;
}

}  // namespace djc::dism
