// The topics of the coverage table. Each has two functions: the names of its items in an edition, and the names of
// those that one case tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/pipeline.h"
#include "lexer/token.h"

namespace djc::grader {

// A case, with what the front end makes of it.
struct Specimen {
  const Source& source;
  std::string_view input;
  const Edition& edition;
  std::vector<Token> tokens;
  Outcome<CheckedProgram> checked;

  bool isValid() const { return checked.diagnostics.empty(); }
  bool parses() const { return isValid() || checked.stage() == Stage::Check; }
};

using Items = std::vector<std::string>;

// tokens.cpp
Items tokenItems(const Edition& edition);
Items tokensIn(const Specimen& specimen);

// As in `a + b * c`: the first takes an operand on its right, and the second takes the same one on its left.
struct OperatorPair {
  TokenKind first;
  TokenKind second;
};

constexpr bool isPrefix(TokenKind sign) { return sign == TokenKind::Not || sign == TokenKind::Assert; }

std::vector<OperatorPair> operatorPairsOf(const Edition& edition);
Items precedenceItems(const Edition& edition);
Items precedenceIn(const Specimen& specimen);

// rules.cpp
Items grammarItems(const Edition& edition);
Items grammarIn(const Specimen& specimen);
Items staticItems(const Edition& edition);
Items staticRulesIn(const Specimen& specimen);

// running.cpp
Items runTimeItems(const Edition& edition);
Items runTimeRulesIn(const Specimen& specimen);

}  // namespace djc::grader
