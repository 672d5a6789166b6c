// The request to stop early: Ctrl-C, SIGTERM, SIGHUP or a deadline.
//
// The signals are blocked. They stay pending, so any code can ask whether one has come, and there
// is no handler and no global flag.
#pragma once

#include <chrono>
#include <csignal>
#include <optional>
#include <string_view>

namespace djc {

using Clock = std::chrono::steady_clock;

Clock::time_point secondsFromNow(double seconds);

class Stop {
 public:
  explicit Stop(std::optional<double> deadlineSeconds);
  // Lets through any signal that came, which ends the process as its caller expects. So report first.
  ~Stop();
  Stop(const Stop&) = delete;
  Stop& operator=(const Stop&) = delete;

  bool requested() const { return !reason().empty(); }
  // Empty while there is none.
  std::string_view reason() const;

 private:
  std::optional<Clock::time_point> deadline_;
  sigset_t blockedBefore_{};
};

}  // namespace djc
