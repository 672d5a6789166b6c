// Text -> tokens, one at a time. The rules are in dj.l.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "lexer/edition.h"
#include "lexer/token.h"

namespace djc {

// The value of a string of digits, unless it is too large for a nat.
std::optional<std::uint32_t> natOf(std::string_view digits);

// Reports nothing itself: bad text comes back as an Illegal token, which lexer/advice.h explains.
class Scanner {
 public:
  // `start` must not be inside a token or a comment.
  Scanner(std::string_view text, const Edition& edition, std::uint32_t start = 0);
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  ~Scanner();

  // At the end of the text, End every time.
  Token next();

  // What the rules share.
  struct State {
    std::string_view unread;  // Not yet handed to Flex.
    std::uint32_t offset;     // Of the end of the last match.
    int nameCondition;        // The start condition for this edition's names.
    bool allowsLeadingZeros;
    TokenSet missing;
  };

 private:
  State state_;
  void* flex_ = nullptr;
};

}  // namespace djc
