// Shares out the time before a deadline, so that jobs that hang cannot use up that of jobs that would end.
//
// Jobs run in rounds. In each, a job gets only a slice of its time limit. One that needs more is not failed but put off
// to the next round, where the slices are longer, and only the whole limit can fail it. So quick jobs are all done
// first.
#pragma once

#include <cstddef>
#include <optional>

namespace djc::grader {

class Slices {
 public:
  explicit Slices(double limit) : limit_(limit) {}

  // `secondsLeft` is the time before the deadline, summed over the workers. With no deadline, nothing is sliced.
  void beginRound(std::size_t jobsLeft, std::optional<double> secondsLeft);

  // For a job of someone whose slowest job so far took `slowest` seconds to end.
  double seconds(double slowest = 0) const;

 private:
  double limit_;
  double slice_ = 0;
};

}  // namespace djc::grader
