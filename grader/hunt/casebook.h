// The faults that a fuzzer has found so far, grouped by cause, and what to avoid so as not to find them again.
#pragma once

#include <cstdint>
#include <vector>

#include "grader/hunt/hunter.h"
#include "grader/hunt/traits.h"
#include "reference/generator/random.h"

namespace djc::grader {

struct Cause {
  Finding finding;  // The shortest of those that share the cause.
  Traits needs;     // The traits that all of them have, and could not do without.
  std::size_t findingCount = 1;

  // The needs that are most likely to be the cause itself.
  Traits suspects() const;
};

class Casebook {
 public:
  // Whether the finding has a new cause.
  bool add(Cause found);

  // A checker that is not written yet gets every error wrong in the same way. This makes one cause of all the errors of
  // a stage that meet with `fault`, once those outnumber the programs that the compiler has rightly rejected there.
  void mergeMissedErrors(Stage stage, Fault fault, std::uint64_t rejectionCount);

  // The traits that the next program should not have. To be bold is to ban less: that may find a fault again, but it
  // also reaches those that need some of the same traits.
  Traits bans(bool isBold, reference::Random& random) const;

  // The shortest first.
  const std::vector<Cause>& causes() const { return causes_; }

 private:
  void sort();

  std::vector<Cause> causes_;
};

}  // namespace djc::grader
