// The request to stop early: Ctrl-C, SIGTERM, SIGHUP or a deadline.
//
// The signals are blocked and never delivered. They stay pending, so any code can ask whether one has come, and there
// is no handler and no global flag.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace djc::grader {

using Clock = std::chrono::steady_clock;

Clock::time_point secondsFromNow(double seconds);

class Stop {
 public:
  // The signals stay blocked for the rest of the process's life.
  explicit Stop(std::optional<double> deadlineSeconds);

  bool requested() const { return !reason().empty(); }
  // Empty while there is none.
  std::string_view reason() const;

 private:
  std::optional<Clock::time_point> deadline_;
};

}  // namespace djc::grader
