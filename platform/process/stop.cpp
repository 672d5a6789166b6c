// Blocks the signals that ask us to stop, and looks for them among the pending ones.
#include "platform/process/stop.h"

#include <algorithm>
#include <array>

namespace djc {
namespace {

constexpr std::array kStopSignals = {SIGINT, SIGTERM, SIGHUP};

}  // namespace

Clock::time_point secondsFromNow(double seconds) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

Stop::Stop(std::optional<double> deadlineSeconds) {
  if (deadlineSeconds) deadline_ = secondsFromNow(*deadlineSeconds);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kStopSignals) {
    // Linux keeps a blocked signal pending even if it is ignored, and that would defeat nohup.
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN || signal == SIGTERM) sigaddset(&signals, signal);
  }
  sigprocmask(SIG_BLOCK, &signals, &blockedBefore_);
}

Stop::~Stop() { sigprocmask(SIG_SETMASK, &blockedBefore_, nullptr); }

std::string_view Stop::reason() const {
  if (deadline_ && Clock::now() >= *deadline_) return "the deadline passed";
  sigset_t pending;
  sigpending(&pending);
  const bool isPending =
      std::ranges::any_of(kStopSignals, [&](int signal) { return sigismember(&pending, signal) == 1; });
  return isPending ? "grading was interrupted" : "";
}

}  // namespace djc
