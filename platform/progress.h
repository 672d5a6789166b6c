// One line on a terminal that says how far the work has got. Where standard error is no terminal, it says nothing.
#pragma once

#include <string_view>

#include "platform/process/stop.h"

namespace djc {

class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::string_view line);

 private:
  bool isTerminal_;
  bool isShown_ = false;
  Clock::time_point nextUpdate_;
};

}  // namespace djc
