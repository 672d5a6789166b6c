// Translates a program from one edition of DJ to another, and has the reference check the result.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lexer/edition.h"
#include "reference/evaluator.h"
#include "support/source.h"

namespace djc::reference {

struct Translation {
  std::optional<std::string> text;
  std::string obstacle;  // Why there is no text: "it uses `static`".
};

// A valid program shows the same for `input` as it did, and an invalid one is rejected at the same stage for the same
// reason. Comments and layout are kept. Call this on a stack that `onFreshStack` made.
Translation translate(const Source& source, std::string_view input, const Edition& from, const Edition& to,
                      StackProvider onFreshStack);

}  // namespace djc::reference
