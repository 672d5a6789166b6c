// Numbers as people type them: in decimal, whatever zeros they begin with.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace djc {

// The number that is the whole of `word`, if Number can hold it.
template <typename Number>
std::optional<Number> toNumber(std::string_view word) {
  Number number{};
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

template <>
std::optional<double> toNumber(std::string_view word);

}  // namespace djc
