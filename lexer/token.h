// The tokens of every edition, and the facts about each in one table.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "lexer/edition.h"
#include "support/source.h"

namespace djc {

// parser/dj.y declares its tokens in this order.
// clang-format off
enum class TokenKind : std::uint8_t {
  End, Identifier, Number,
  Class, Extends, Main, Static, Final, Nat, Bool, Object, If, Else, For, While, New, This, InstanceOf, Assert,
  True, False, Null, PrintNat, ReadNat,
  Plus, Minus, Times, Equal, Less, Greater, Not, And, Or, Assign, Dot,
  Semicolon, Comma, LeftBrace, RightBrace, LeftParen, RightParen,
  Skipped,  // Never scanned: it stands for the text that the parser passes over after an error.
  Illegal,  // Text that is no token of this edition.
};
// clang-format on

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;
};

struct TokenInfo {
  std::string_view spelling;
  std::string_view dumpName;       // In the course's token dump.
  std::optional<Feature> feature;  // What an edition needs in order to have the token.
};

constexpr auto kTokens = std::to_array<TokenInfo>({
    {"", "ENDOFFILE"},
    {"", "ID"},
    {"", "NATLITERAL"},
    {"class", "CLASS"},
    {"extends", "EXTENDS"},
    {"main", "MAIN"},
    {"static", "STATIC", Feature::Static},
    {"final", "FINAL", Feature::Final},
    {"nat", "NATTYPE"},
    {"bool", "BOOLTYPE", Feature::Bool},
    {"Object", "OBJECT", Feature::ObjectKeyword},
    {"if", "IF"},
    {"else", "ELSE"},
    {"for", "FOR", Feature::For},
    {"while", "WHILE", Feature::While},
    {"new", "NEW"},
    {"this", "THIS"},
    {"instanceof", "INSTANCEOF", Feature::InstanceOf},
    {"assert", "ASSERT", Feature::Assert},
    {"true", "TRUELITERAL", Feature::Bool},
    {"false", "FALSELITERAL", Feature::Bool},
    {"null", "NUL"},
    {"printNat", "PRINTNAT"},
    {"readNat", "READNAT"},
    {"+", "PLUS"},
    {"-", "MINUS"},
    {"*", "TIMES"},
    {"==", "EQUALITY"},
    {"<", "LESS", Feature::Less},
    {">", "GREATER", Feature::Greater},
    {"!", "NOT"},
    {"&&", "AND", Feature::And},
    {"||", "OR", Feature::Or},
    {"=", "ASSIGN"},
    {".", "DOT"},
    {";", "SEMICOLON"},
    {",", "COMMA", Feature::ParameterLists},
    {"{", "LBRACE"},
    {"}", "RBRACE"},
    {"(", "LPAREN"},
    {")", "RPAREN"},
});
static_assert(kTokens.size() == static_cast<std::size_t>(TokenKind::Skipped));

constexpr const TokenInfo& infoOf(TokenKind kind) { return kTokens[static_cast<std::size_t>(kind)]; }
constexpr bool isKeyword(TokenKind kind) { return TokenKind::Class <= kind && kind <= TokenKind::ReadNat; }

class TokenSet {
 public:
  constexpr TokenSet() = default;
  constexpr TokenSet(std::initializer_list<TokenKind> kinds) {
    for (const TokenKind kind : kinds) add(kind);
  }

  // The tokens of other editions.
  static TokenSet missingFrom(const Edition& edition) {
    TokenSet missing;
    for (std::size_t index = 0; index < kTokens.size(); ++index) {
      if (kTokens[index].feature && !edition.has(*kTokens[index].feature)) missing.add(static_cast<TokenKind>(index));
    }
    return missing;
  }

  constexpr bool has(TokenKind kind) const { return (bits_ >> static_cast<unsigned>(kind) & 1U) != 0; }
  constexpr void add(TokenKind kind) { bits_ |= std::uint64_t{1} << static_cast<unsigned>(kind); }
  constexpr void remove(TokenSet other) { bits_ &= ~other.bits_; }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace djc
