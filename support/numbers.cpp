// libc++ has no from_chars for fractions, so those are read by strtod. No program of ours changes the locale.
#include "support/numbers.h"

#include <cmath>
#include <cstdlib>
#include <string>

namespace djc {

template <>
std::optional<double> toNumber(std::string_view word) {
  // strtod would also take white space, hexadecimal, "inf" and "nan".
  if (word.empty() || word.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  const std::string text(word);
  char* stop = nullptr;
  const double number = std::strtod(text.c_str(), &stop);
  return *stop == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace djc
