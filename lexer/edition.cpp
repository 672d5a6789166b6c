// The table of editions.
#include "lexer/edition.h"

#include <fmt/format.h>

namespace djc {
namespace {

template <typename... Features>
constexpr std::uint32_t with(Features... features) {
  return (bitOf(features) | ...);
}

using enum Feature;

constexpr std::uint32_t kTypeExtras = with(Bool, Static, InstanceOf);
constexpr std::uint32_t kSafetyExtras = with(Final, Assert);

constexpr auto kEditions = std::to_array<Edition>({
    {"2016", with(For, Greater, Or, ObjectKeyword, LeadingZeros), Underscores::None, Precedence::A, false},
    {"2017", with(While, Less, And, ParameterLists, LeadingZeros), Underscores::Inner, Precedence::A, false},
    {"2020", with(For, Greater, And, LeadingZeros) | kTypeExtras, Underscores::None, Precedence::B, false},
    {"2021", with(While, Less, Or) | kSafetyExtras, Underscores::Anywhere, Precedence::C, true},
    {"2022", with(For, Greater, Or, ObjectKeyword, LeadingZeros), Underscores::None, Precedence::A, true},
    {"2023", with(While, Greater, And, ParameterLists, LeadingZeros), Underscores::Inner, Precedence::A, true},
    {"2024", with(For, Less, And, LeadingZeros) | kTypeExtras, Underscores::None, Precedence::B, false},
    {"2025", with(While, Less, Or) | kSafetyExtras, Underscores::Anywhere, Precedence::C, false},
    {"all", with(For, While, Less, Greater, And, Or, ParameterLists, LeadingZeros) | kTypeExtras | kSafetyExtras,
     Underscores::Anywhere, Precedence::B, false},
});

constexpr const Edition& kDefaultEdition = kEditions[6];
static_assert(kDefaultEdition.name == "2024");

bool isYear(const Edition& edition) {
  const std::optional<Edition> year = findEdition(edition.name);
  return year && year->name != "all" && year->features == edition.features &&
         year->underscores == edition.underscores && year->precedence == edition.precedence;
}

// Only the years whose definitions are public are offered, and none to someone who has chosen switches of their own.
std::vector<std::string> yearsWhere(const Edition& current, const auto& suits) {
  std::vector<std::string> options;
  for (const std::string_view year : {"2024", "2021", "2023"}) {
    if (isYear(current) && suits(findEdition(year).value())) options.push_back(fmt::format("--edition={}", year));
  }
  return options;
}

}  // namespace

std::span<const Edition> allEditions() { return kEditions; }

std::optional<Edition> findEdition(std::string_view name) {
  for (const Edition& edition : kEditions) {
    if (edition.name == name) return edition;
  }
  return std::nullopt;
}

Edition defaultEdition() { return kDefaultEdition; }

std::string describe(const Edition& edition) {
  return isYear(edition) ? fmt::format("DJ {}", edition.name) : "this edition of DJ";
}

std::vector<std::string> optionsAllowing(Feature feature, const Edition& current) {
  std::vector<std::string> options = yearsWhere(current, [&](const Edition& year) { return year.has(feature); });
  options.push_back(fmt::format("--with={}", kFeatureNames[static_cast<std::size_t>(feature)]));
  return options;
}

std::vector<std::string> optionsAllowing(Underscores underscores, const Edition& current) {
  std::vector<std::string> options =
      yearsWhere(current, [&](const Edition& year) { return year.underscores == underscores; });
  options.push_back(fmt::format("--underscores={}", kUnderscoreNames[static_cast<std::size_t>(underscores)]));
  return options;
}

}  // namespace djc
