// An edition of DJ is a row of switches. Only the lexer, the parser and the checker consult it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace djc {

enum class Feature : std::uint8_t {
  For,
  While,
  Less,
  Greater,
  And,
  Or,
  ParameterLists,
  Bool,
  Static,
  InstanceOf,
  Final,
  Assert,
  ObjectKeyword,
  LeadingZeros,
};

enum class Underscores : std::uint8_t { None, Inner, Anywhere };
enum class Precedence : std::uint8_t { A, B, C };

struct Edition {
  std::string_view name;       // A year, or "all".
  std::uint32_t features = 0;  // Bit n is set when Feature n is on.
  Underscores underscores = Underscores::None;
  Precedence precedence = Precedence::B;
  bool branchesOnGreater = false;  // That year's DISM has bgt in place of blt.

  bool has(Feature feature) const { return (features >> static_cast<unsigned>(feature) & 1U) != 0; }
};

std::optional<Edition> findEdition(std::string_view name);
Edition defaultEdition();

}  // namespace djc
