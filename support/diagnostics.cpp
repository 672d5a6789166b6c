// Collects errors up to a limit.
#include "support/diagnostics.h"

#include <fmt/format.h>

#include <array>

#include "support/text.h"

namespace djc {

std::string_view nameOf(Stage stage) {
  constexpr std::array<std::string_view, 3> kNames = {"lex", "parse", "check"};
  return kNames[static_cast<std::size_t>(stage)];
}

Diagnostics Diagnostics::muted() {
  Diagnostics diagnostics;
  diagnostics.overflowed_ = true;
  return diagnostics;
}

void Diagnostics::add(Diagnostic diagnostic) {
  overflowed_ = overflowed_ || all_.size() == kLimit;
  if (!overflowed_) all_.push_back(std::move(diagnostic));
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 64;
  return fmt::format("`{}{}`", printable(text.substr(0, kLongest)), text.size() > kLongest ? "..." : "");
}

}  // namespace djc
