// The handler sets a flag. Blocking the signals and asking which are pending would need no flag, but on macOS that
// shows only the signals that were given to the asking thread.
#include "platform/process/stop.h"

#include <csignal>

namespace djc {
namespace {

volatile std::sig_atomic_t& caughtSignal() {
  static volatile std::sig_atomic_t signal = 0;
  return signal;
}

}  // namespace

// What a signal did before we caught it.
struct Stop::Replaced {
  int signal = 0;
  struct sigaction action {};
};

Clock::time_point secondsFromNow(double seconds) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

Stop::Stop(std::optional<double> deadlineSeconds) {
  if (deadlineSeconds) deadline_ = secondsFromNow(*deadlineSeconds);
  struct sigaction note {};
  note.sa_handler = [](int signal) { caughtSignal() = signal; };
  note.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Replaced replaced{signal};
    sigaction(signal, nullptr, &replaced.action);
    // A signal that is ignored stays so, as nohup intends. But SIGTERM is how we stop our own workers.
    if (replaced.action.sa_handler == SIG_IGN && signal != SIGTERM) continue;
    sigaction(signal, &note, nullptr);
    replaced_.push_back(replaced);
  }
}

Stop::~Stop() {
  for (const Replaced& replaced : replaced_) sigaction(replaced.signal, &replaced.action, nullptr);
  const int signal = caughtSignal();
  caughtSignal() = 0;
  if (signal != 0) std::raise(signal);
}

std::string_view Stop::reason() const {
  if (deadline_ && Clock::now() >= *deadline_) return "the deadline passed";
  return caughtSignal() != 0 ? "grading was interrupted" : "";
}

std::optional<double> Stop::secondsLeft() const {
  return deadline_ ? std::optional(-secondsSince(*deadline_)) : std::nullopt;
}

}  // namespace djc
