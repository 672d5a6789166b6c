// A carriage return goes back to the start of the line, and the terminal's code ESC [ K clears the rest of it.
#include "platform/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include "platform/messages.h"

namespace djc {
namespace {

constexpr double kSecondsBetweenUpdates = 0.05;

void replaceLine(std::string_view line) { printMessage(fmt::format("\r{}\x1B[K", line)); }

}  // namespace

Progress::Progress() : isTerminal_(isatty(STDERR_FILENO) == 1) {}

Progress::~Progress() {
  if (isShown_) replaceLine("");
}

void Progress::show(std::string_view line) {
  if (!isTerminal_ || Clock::now() < nextUpdate_) return;
  nextUpdate_ = secondsFromNow(kSecondsBetweenUpdates);
  replaceLine(line);
  isShown_ = true;
}

}  // namespace djc
