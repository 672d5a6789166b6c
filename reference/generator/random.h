// Seeded choices, and the filling in of text patterns.
//
// The standard's distributions differ between libraries, and the order in which a call's arguments are evaluated
// differs between compilers. Either would change what a seed means. So choices are made by remainder, and the parts of
// a pattern are given in braces, which are evaluated from left to right.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

namespace djc::reference {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(engine_() % limit); }
  std::uint32_t between(std::uint32_t least, std::uint32_t most) { return least + below(most - least + 1); }
  bool percent(std::uint32_t chance) { return below(100) < chance; }

  template <typename Items>
  auto pick(const Items& items) {
    return items[below(std::size(items))];
  }
  template <typename Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

// fill("($0 + $1 * $0)", {"a", "b"}) is "(a + b * a)". Unlike fmt's, these patterns can hold DJ's braces as they are.
inline std::string fill(std::string_view pattern, std::initializer_list<std::string> parts) {
  std::string text;
  for (std::size_t mark = 0; (mark = pattern.find('$')) != std::string_view::npos; pattern.remove_prefix(mark + 2)) {
    text += pattern.substr(0, mark);
    text += parts.begin()[pattern[mark + 1] - '0'];
  }
  return text += pattern;
}

}  // namespace djc::reference
