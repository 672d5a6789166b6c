// These read only our own files, which the tests go through in full, so a mistake in one is a bug and not bad input.
#include "grader/generate/notation.h"

#include <algorithm>
#include <stdexcept>

#include "support/text.h"

namespace djc::grader {
namespace {

bool holdsOne(std::string_view word, const Edition& edition) {
  if (word.starts_with("no-")) return !holdsOne(word.substr(3), edition);
  const auto feature = std::ranges::find(kFeatureNames, word);
  if (feature != kFeatureNames.end()) return edition.has(static_cast<Feature>(feature - kFeatureNames.begin()));
  if (word == "underscores-none") return edition.underscores == Underscores::None;
  if (word == "underscores-inner") return edition.underscores == Underscores::Inner;
  if (word == "underscores-anywhere") return edition.underscores == Underscores::Anywhere;
  if (word == "bgt") return edition.branchesOnGreater;
  throw std::logic_error("unknown condition " + std::string(word));
}

}  // namespace

bool holds(std::string_view conditions, const Edition& edition) {
  return std::ranges::all_of(splitWords(conditions), [&](std::string_view word) { return holdsOne(word, edition); });
}

std::string fillSlots(std::string text, const std::function<std::string(std::string_view)>& fill) {
  for (std::size_t open = text.rfind("[["); open != std::string::npos; open = text.rfind("[[")) {
    const std::size_t close = text.find("]]", open);
    text.replace(open, close + 2 - open, fill(text.substr(open + 2, close - open - 2)));
  }
  return text;
}

std::vector<std::string> alternativesIn(std::string_view slot) {
  std::vector<std::string> alternatives;
  for (std::string_view part : splitWords(slot, "~")) {
    part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
    alternatives.emplace_back(part.substr(0, part.find_last_not_of(' ') + 1));
  }
  return alternatives;
}

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

}  // namespace djc::grader
