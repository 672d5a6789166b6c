// How tightly each operator binds, for those who write DJ and must know where it needs parentheses.
#pragma once

#include <array>
#include <cstddef>

#include "lexer/edition.h"
#include "lexer/token.h"
#include "parser/ast.h"

namespace djc::reference {

// The levels between kAnd and kInstanceOf depend on the edition.
enum Tightness : int { kLoosest, kAssign, kOr, kAnd, kInstanceOf = 9, kPrimary };

// Of an operator's token. `assert` is the loosest, and whatever is no operator counts as primary.
constexpr int tightnessOf(TokenKind sign, Precedence scheme) {
  const auto inScheme = [scheme](int a, int b, int c) { return std::array{a, b, c}[static_cast<std::size_t>(scheme)]; };
  switch (sign) {
    case TokenKind::Assert: return kLoosest;
    case TokenKind::Assign: return kAssign;
    case TokenKind::Or: return kOr;
    case TokenKind::And: return kAnd;
    case TokenKind::Equal: return inScheme(4, 4, 5);
    case TokenKind::Less:
    case TokenKind::Greater: return inScheme(4, 5, 4);
    case TokenKind::Plus:
    case TokenKind::Minus: return inScheme(5, 6, 7);
    case TokenKind::Times: return inScheme(6, 7, 8);
    case TokenKind::Not: return inScheme(7, 8, 6);
    case TokenKind::InstanceOf: return kInstanceOf;
    default: return kPrimary;
  }
}

constexpr TokenKind signOf(ast::BinaryOperator op) {
  using enum TokenKind;
  return std::array{Plus, Minus, Times, Equal, Less, Greater, And, Or}[static_cast<std::size_t>(op)];
}

constexpr TokenKind signOf(ast::UnaryOperator op) {
  using enum TokenKind;
  return std::array{Not, PrintNat, Assert}[static_cast<std::size_t>(op)];
}

// Comparisons do not chain: `a < b < c` is a syntax error.
constexpr bool isComparison(TokenKind sign) {
  return sign == TokenKind::Equal || sign == TokenKind::Less || sign == TokenKind::Greater;
}

// What the left operand of a binary operator must have to stand without parentheses. The right needs one level more
// than the operator has.
constexpr int tightnessLeftOf(TokenKind sign, Precedence scheme) {
  return tightnessOf(sign, scheme) + (isComparison(sign) ? 1 : 0);
}

}  // namespace djc::reference
