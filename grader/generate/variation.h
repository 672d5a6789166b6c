// Makes one of the many programs that a template stands for.
//
//     [[a ~ b]]      one of the alternatives
//     #1 to #9       nine numbers in rising order: #1 is 2 to 4, #2 is 5 to 9, #3 has two digits, and #9 is below 100
//     #e             a small arithmetic expression
//     A to D         names of classes, and `a` to `d` variables named after them
//     f g h s        names of fields          m n p q    names of methods
//     i j            names of counters        o t x y z  names of other variables
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "reference/generator/random.h"

namespace djc::grader {

class Variation {
 public:
  // Chooses the names and the numbers, which are then the same in every text that it is applied to.
  explicit Variation(reference::Random& random);

  std::string applyTo(const std::string& text);

 private:
  std::string expression();
  std::string withNumbers(const std::string& text);
  std::string withNames(const std::string& text) const;

  reference::Random& random_;
  std::array<std::uint32_t, 9> numbers_{};
  std::map<char, std::string> names_;
};

}  // namespace djc::grader
