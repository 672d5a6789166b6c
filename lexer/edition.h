// An edition of DJ is a row of switches. Only the lexer, the parser and the checker consult it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

// As --with and --without spell them.
constexpr std::array<std::string_view, 14> kFeatureNames = {
    "for",        "while", "less",   "greater",        "and",          "or", "parameter-lists", "bool", "static",
    "instanceof", "final", "assert", "object-keyword", "leading-zeros"};

constexpr std::uint32_t bitOf(Feature feature) { return 1U << static_cast<unsigned>(feature); }

enum class Underscores : std::uint8_t { None, Inner, Anywhere };
constexpr std::array<std::string_view, 3> kUnderscoreNames = {"none", "inner", "anywhere"};

enum class Precedence : std::uint8_t { A, B, C };

struct Edition {
  std::string_view name;       // A year, or "all".
  std::uint32_t features = 0;  // Bit n is set when Feature n is on.
  Underscores underscores = Underscores::None;
  Precedence precedence = Precedence::B;
  bool branchesOnGreater = false;  // That year's DISM has bgt in place of blt.

  bool has(Feature feature) const { return (features & bitOf(feature)) != 0; }
  bool operator==(const Edition&) const = default;
};

// The years in order, then "all".
std::span<const Edition> allEditions();
std::optional<Edition> findEdition(std::string_view name);
Edition defaultEdition();

// For messages: "DJ 2024", or "this edition of DJ" if it is no year's.
std::string describe(const Edition& edition);

// The options that would add a feature: the years that have it, and last the one that changes nothing else.
std::vector<std::string> optionsAllowing(Feature feature, const Edition& current);
std::vector<std::string> optionsAllowing(Underscores underscores, const Edition& current);

}  // namespace djc
