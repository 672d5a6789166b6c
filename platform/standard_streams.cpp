// Native code never looks for signals, so it is the handler that saves the buffered output.
#include "platform/standard_streams.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstring>

#include "platform/files.h"

namespace djc::dism {
namespace {

// A signal handler has no other way to find anything.
std::atomic<Output*>& outputToSave() {
  static std::atomic<Output*> output = nullptr;
  return output;
}

// A second Ctrl-C ends a process whose output is blocked. But `timeout` sends its one signal twice, to the process and
// to its group, so a repeat that comes at once must not cut the saving short.
void saveOutputAndDie(int signal) {
  using Clock = std::chrono::steady_clock;
  constexpr auto kEcho = std::chrono::milliseconds(250);
  static std::atomic<Clock::time_point> firstAt;
  const int interruptedError = errno;
  Clock::time_point earlier;
  const bool isFirst = firstAt.compare_exchange_strong(earlier, Clock::now());
  if (isFirst ? outputToSave().load()->flushFromHandler(signal) : Clock::now() - earlier > kEcho) dieOf(signal);
  errno = interruptedError;
}

}  // namespace

StandardStreams::StandardStreams()
    : out_(STDOUT_FILENO), err_(STDERR_FILENO), in_(readerOf(STDIN_FILENO, [this] {
        out_.flush();
        err_.flush();
      })) {
  outputToSave() = &out_;
  struct sigaction action {};
  action.sa_handler = saveOutputAndDie;
  action.sa_flags = SA_NODEFER;
  for (std::size_t index = 0; index < kEndingSignals.size(); ++index) {
    sigaction(kEndingSignals[index], &action, &previous_[index]);
    // `nohup`, or a shell that runs us in the background, has asked for this.
    if (previous_[index].sa_handler == SIG_IGN) sigaction(kEndingSignals[index], &previous_[index], nullptr);
  }
}

StandardStreams::~StandardStreams() {
  out_.flush();
  for (std::size_t index = 0; index < kEndingSignals.size(); ++index) {
    sigaction(kEndingSignals[index], &previous_[index], nullptr);
  }
  outputToSave() = nullptr;
}

void StandardStreams::flush() {
  out_.flush();
  err_.flush();
  if (out_.error() != 0) throw FileError(fmt::format("cannot write standard output: {}", std::strerror(out_.error())));
}

Output* StandardStreams::promptsForPeople() { return isatty(STDIN_FILENO) != 0 ? &err_ : nullptr; }

std::optional<Word> StreamConsole::read() {
  if (prompts_ != nullptr) prompts_->write(kInputPrompt);
  const std::optional<Word> number = input_.readNumber();
  if (number && numbersRead_.size() < kMostRemembered) numbersRead_.push_back(*number);
  return number;
}

bool StreamConsole::print(Word number) {
  output_.writeLine(number);
  return output_.error() == 0;
}

std::optional<std::span<const Word>> StreamConsole::numbersRead() const {
  if (numbersRead_.size() == kMostRemembered) return std::nullopt;
  return numbersRead_;
}

}  // namespace djc::dism
