// One line on a terminal that says how far the work has got. Where standard error is no terminal, it says nothing.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <string_view>

#include "platform/process/stop.h"

namespace djc {

class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (isShown_) std::fputs("\r\x1B[K", stderr);
  }

  void show(std::string_view line) {
    if (!isTerminal_ || Clock::now() < nextUpdate_) return;
    nextUpdate_ = secondsFromNow(kSecondsBetweenUpdates);
    std::fputs(fmt::format("\r{}\x1B[K", line).c_str(), stderr);
    isShown_ = true;
  }

 private:
  static constexpr double kSecondsBetweenUpdates = 0.05;
  bool isTerminal_ = isatty(STDERR_FILENO) == 1;
  bool isShown_ = false;
  Clock::time_point nextUpdate_;
};

}  // namespace djc
