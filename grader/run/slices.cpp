// This is iterative deepening, in time. As slices grow by a constant factor, the work that is thrown away on a job is
// within a constant factor of the work that it needs.
#include "grader/run/slices.h"

#include <algorithm>

namespace djc::grader {
namespace {

// Even if every job hangs, the first round leaves three quarters of the time for those that were only slow.
constexpr double kShareOfARound = 0.25;
// If all the jobs could take their whole limit in this much of the time, slicing would only waste work.
constexpr double kShareThatIsPlenty = 0.5;
constexpr double kGrowth = 3;
// Anything shorter would mostly be spent in starting a process.
constexpr double kShortestSlice = 0.02;
// A compiler that takes a second to start is not hanging at that point, and its times vary a little.
constexpr double kMarginOverSlowest = 1.25;

}  // namespace

void Slices::beginRound(std::size_t jobsLeft, std::optional<double> secondsLeft) {
  const auto jobs = static_cast<double>(jobsLeft);
  const bool hasPlenty = !secondsLeft || jobs * limit_ <= kShareThatIsPlenty * *secondsLeft;
  slice_ = hasPlenty ? limit_ : std::max({kShortestSlice, kGrowth * slice_, kShareOfARound * *secondsLeft / jobs});
}

double Slices::seconds(double slowest) const { return std::min(limit_, slice_ + kMarginOverSlowest * slowest); }

}  // namespace djc::grader
