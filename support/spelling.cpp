// Nearness is the edit distance, where swapping two neighbours is one edit and case does not count.
#include "support/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/diagnostics.h"

namespace djc {
namespace {

// These keep the cost of an error small, however many names a program has and however long they are.
constexpr std::size_t kLongestWord = 40;
constexpr std::size_t kMostComparisons = 10'000;

// Gives up, with a result of `limit`, once the distance is sure to reach that.
std::size_t distanceBetween(std::string_view one, std::string_view other, std::size_t limit) {
  constexpr char kCaseBit = 'a' - 'A';  // Names are ASCII.
  const auto same = [&](std::size_t row, std::size_t column) {
    return (one[row - 1] | kCaseBit) == (other[column - 1] | kCaseBit);
  };
  // table[row][column] is the distance between the prefixes of those lengths.
  std::array<std::array<std::size_t, kLongestWord + 1>, kLongestWord + 1> table;
  for (std::size_t row = 0; row <= one.size(); ++row) table[row][0] = row;
  for (std::size_t column = 0; column <= other.size(); ++column) table[0][column] = column;
  for (std::size_t row = 1; row <= one.size(); ++row) {
    for (std::size_t column = 1; column <= other.size(); ++column) {
      std::size_t& cell = table[row][column];
      cell = std::min({table[row - 1][column] + 1, table[row][column - 1] + 1,
                       table[row - 1][column - 1] + (same(row, column) ? 0 : 1)});
      const bool isSwap = row > 1 && column > 1 && same(row, column - 1) && same(row - 1, column);
      if (isSwap) cell = std::min(cell, table[row - 2][column - 2] + 1);
    }
    if (*std::min_element(table[row].begin(), table[row].begin() + other.size() + 1) >= limit) return limit;
  }
  return table[one.size()][other.size()];
}

}  // namespace

// One edit is allowed for every three letters.
SpellingCorrector::SpellingCorrector(std::string_view word)
    : word_(word), distanceToBeat_(word.size() / 3 + 1), comparisonsLeft_(kMostComparisons) {}

void SpellingCorrector::consider(std::string_view candidate) {
  const std::size_t longer = std::max(word_.size(), candidate.size());
  const std::size_t shorter = std::min(word_.size(), candidate.size());
  if (longer > kLongestWord || longer - shorter >= distanceToBeat_ || comparisonsLeft_ == 0) return;
  --comparisonsLeft_;
  const std::size_t distance = distanceBetween(word_, candidate, distanceToBeat_);
  if (distance >= distanceToBeat_) return;
  best_ = candidate;
  distanceToBeat_ = distance;
}

std::string SpellingCorrector::suggestion() const {
  return best_.empty() ? "" : fmt::format("did you mean {}?", quote(best_));
}

}  // namespace djc
