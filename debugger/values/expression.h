// What the debugger takes as a value or a condition. It is parsed once, and may then be evaluated many times.
//
//     expression = operand (BINARY operand)*           with C's precedence: *  + -  < <= > >=  == !=  &&  ||
//     operand    = ("-" | "!" | "*") operand | primary ("." NAME)*
//     primary    = NUMBER | NAME | CLASS "@" NUMBER | "#" LABEL | "M[" expression "]" | "(" expression ")"
//
// A NAME that is no variable may be `pc`, or a register from `r0` to `r7`. `$r0` and `R[0]` are always the register.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/values/value.h"
#include "runtime/reports/listing.h"

namespace djc::debugger {

enum class Operator : std::uint8_t { Or, And, Equal, NotEqual, AtMost, AtLeast, Less, Greater, Plus, Minus, Times };

struct Expression {
  enum class Kind : std::uint8_t {
    Number,       // `number`; a label has become its address.
    Name,         // `name`
    MachineName,  // `$name`
    Object,       // `name@number`
    Member,       // operands[0].name
    Memory,       // M[operands[0]]
    Register,     // R[operands[0]]
    Binary,       // operands[0] `binary` operands[1]. `-x` is `0 - x`, and `!x` is `0 == x`.
  };

  Kind kind = Kind::Number;
  std::string text;  // As it was typed.
  std::string name;
  Word number = 0;
  Operator binary{};
  std::vector<Expression> operands;
};

// Throws Refusal.
Expression parseExpression(std::string_view text, const dism::Listing& listing);

std::string_view trimmed(std::string_view text);

}  // namespace djc::debugger
