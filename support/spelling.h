// "Did you mean ...?"
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace djc {

// Finds the candidate nearest to a word. Between equals, the first wins.
class SpellingCorrector {
 public:
  explicit SpellingCorrector(std::string_view word);

  void consider(std::string_view candidate);

  // Empty if no candidate is near.
  std::string_view nearest() const { return best_; }
  // "did you mean `total`?", or nothing if no candidate is near.
  std::string suggestion() const;

 private:
  std::string_view word_;
  std::string_view best_;
  std::size_t distanceToBeat_;
  std::size_t comparisonsLeft_;
};

}  // namespace djc
