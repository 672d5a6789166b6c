// Native code never looks for signals, so it is the handler that saves the buffered output.
#include "platform/standard_streams.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <functional>
#include <string>
#include <utility>

#include "platform/files.h"

namespace djc::dism {
namespace {

// A signal handler has no other way to find anything.
std::atomic<DescriptorOutput*>& outputToSave() {
  static std::atomic<DescriptorOutput*> output = nullptr;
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

// Calls `beforeWaiting` before each read, which is the time to show a prompt.
Input::Refill readerOf(int descriptor, std::function<void()> beforeWaiting) {
  return [descriptor, beforeWaiting = std::move(beforeWaiting), buffer = std::string()]() mutable {
    constexpr std::size_t kSmallest = 4096;
    constexpr std::size_t kLargest = 65536;
    // The buffer grows with use, so that a short run touches little memory.
    buffer.resize(std::clamp(2 * buffer.size(), kSmallest, kLargest));
    beforeWaiting();
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    return std::string_view(buffer.data(), std::max<ssize_t>(count, 0));
  };
}

}  // namespace

class StandardStreams::SignalHandlers {
 public:
  explicit SignalHandlers(DescriptorOutput& output) {
    outputToSave() = &output;
    struct sigaction action {};
    action.sa_handler = saveOutputAndDie;
    action.sa_flags = SA_NODEFER;
    for (std::size_t index = 0; index < kEndingSignals.size(); ++index) {
      sigaction(kEndingSignals[index], &action, &previous_[index]);
      // `nohup`, or a shell that runs us in the background, has asked for this.
      if (previous_[index].sa_handler == SIG_IGN) sigaction(kEndingSignals[index], &previous_[index], nullptr);
    }
  }
  SignalHandlers(const SignalHandlers&) = delete;
  SignalHandlers& operator=(const SignalHandlers&) = delete;

  ~SignalHandlers() {
    for (std::size_t index = 0; index < kEndingSignals.size(); ++index) {
      sigaction(kEndingSignals[index], &previous_[index], nullptr);
    }
    outputToSave() = nullptr;
  }

 private:
  static constexpr std::array kEndingSignals = {SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, kEndingSignals.size()> previous_{};
};

StandardStreams::StandardStreams()
    : out_(STDOUT_FILENO),
      err_(STDERR_FILENO),
      in_(readerOf(STDIN_FILENO,
                   [this] {
                     out_.flush();
                     err_.flush();
                   })),
      handlers_(std::make_unique<SignalHandlers>(out_)) {}

StandardStreams::~StandardStreams() { out_.flush(); }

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
  return !output_.hasFailed();
}

std::optional<std::span<const Word>> StreamConsole::numbersRead() const {
  if (numbersRead_.size() == kMostRemembered) return std::nullopt;
  return numbersRead_;
}

}  // namespace djc::dism
