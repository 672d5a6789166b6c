// Turns edition options into a row of switches.
#include "driver/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "driver/switch_names.h"
#include "support/diagnostics.h"
#include "support/text.h"

namespace djc {
namespace {

// The index of the value among the choices.
std::size_t choose(std::string_view option, std::string_view value, std::span<const std::string_view> choices) {
  const auto found = std::find(choices.begin(), choices.end(), value);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw UsageError(fmt::format("{} cannot be {}; choose from {}", option, quote(value), fmt::join(choices, ", ")));
}

Edition chooseYear(std::string_view option, std::string_view value) {
  std::vector<std::string_view> names;
  for (const Edition& edition : allEditions()) names.push_back(edition.name);
  return allEditions()[choose(option, value, names)];
}

std::uint32_t chooseFeatures(std::string_view option, std::string_view list) {
  std::uint32_t features = 0;
  for (const std::string_view name : splitWords(list, ",")) {
    features |= bitOf(static_cast<Feature>(choose(option, name, kFeatureNames)));
  }
  if (features == 0) throw UsageError(fmt::format("{} needs a list of features", option));
  return features;
}

// Every edition has one or both of each of these pairs.
void requireEither(const Edition& edition, Feature one, Feature other, std::string_view lack) {
  if (edition.has(one) || edition.has(other)) return;
  throw UsageError(fmt::format("these options leave DJ with no {}; it needs --with={} or --with={}", lack,
                               kFeatureNames[static_cast<std::size_t>(one)],
                               kFeatureNames[static_cast<std::size_t>(other)]));
}

}  // namespace

void EditionOptions::set(std::string_view option, std::string_view value) {
  if (option == "--edition") {
    year_ = chooseYear(option, value);
  } else if (option == "--with") {
    added_ |= chooseFeatures(option, value);
  } else if (option == "--without") {
    removed_ |= chooseFeatures(option, value);
  } else if (option == "--underscores") {
    underscores_ = static_cast<Underscores>(choose(option, value, kUnderscoreNames));
  } else if (option == "--precedence") {
    precedence_ = static_cast<Precedence>(choose(option, value, kPrecedenceNames));
  } else if (option == "--branch") {
    branchesOnGreater_ = choose(option, value, kBranchNames) == 1;
  } else {
    throw UsageError(fmt::format("{} is not an edition option", quote(option)));
  }
  words_.push_back(fmt::format("{}={}", option, value));
}

void EditionOptions::read(std::string_view text) {
  const Source file("", std::string(text));  // Drops a byte-order mark.
  const std::vector<std::string_view> words = splitWords(file.text());
  for (std::size_t next = 0; next < words.size();) {
    const std::string_view word = words[next++];
    const std::size_t equals = word.find('=');
    if (equals != std::string_view::npos) {
      set(word.substr(0, equals), word.substr(equals + 1));
    } else {
      set(word, next < words.size() ? words[next++] : "");
    }
  }
}

void EditionOptions::keepAsDefaults() {
  const std::uint32_t contradictory = added_ & removed_;  // These stay, for edition() to refuse.
  addedByDefault_ = (addedByDefault_ & ~removed_) | added_;
  removedByDefault_ = (removedByDefault_ & ~added_) | removed_;
  added_ = removed_ = contradictory;
}

Edition EditionOptions::edition() const {
  for (std::size_t index = 0; index < kFeatureNames.size(); ++index) {
    if ((added_ & removed_ & bitOf(static_cast<Feature>(index))) != 0) {
      throw UsageError(fmt::format("--with={0} and --without={0} contradict each other", kFeatureNames[index]));
    }
  }
  Edition edition = year_;
  edition.features = (edition.features | addedByDefault_) & ~removedByDefault_;
  edition.features = (edition.features | added_) & ~removed_;
  edition.underscores = underscores_.value_or(edition.underscores);
  edition.precedence = precedence_.value_or(edition.precedence);
  edition.branchesOnGreater = branchesOnGreater_.value_or(edition.branchesOnGreater);
  requireEither(edition, Feature::For, Feature::While, "loop");
  requireEither(edition, Feature::Less, Feature::Greater, "way to order numbers");
  requireEither(edition, Feature::And, Feature::Or, "way to join tests");
  return edition;
}

}  // namespace djc
