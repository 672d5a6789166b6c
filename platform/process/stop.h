// The request to stop early: Ctrl-C, SIGTERM, SIGHUP or a deadline.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

namespace djc {

using Clock = std::chrono::steady_clock;

Clock::time_point secondsFromNow(double seconds);
double secondsSince(Clock::time_point start);

// While one exists, those signals only make a note, and any code can ask whether one has come.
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
  // Nothing if there is no deadline.
  std::optional<double> secondsLeft() const;

 private:
  struct Replaced;

  std::optional<Clock::time_point> deadline_;
  std::vector<Replaced> replaced_;
};

}  // namespace djc
