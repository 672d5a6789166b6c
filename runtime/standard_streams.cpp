// Native code never looks for signals, so it is the handler that saves the buffered output.
#include "runtime/standard_streams.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>

#include "support/files.h"

namespace djc::dism {
namespace {

// A signal handler has no other way to find anything.
std::atomic<Output*>& outputToSave() {
  static std::atomic<Output*> output = nullptr;
  return output;
}

// The signal's action is the default again by now, so raising it ends the process.
void saveOutputAndDie(int signal) {
  const int interruptedError = errno;
  if (outputToSave().load()->flushFromHandler(signal)) std::raise(signal);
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
  // A second Ctrl-C ends a process whose output is blocked.
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER);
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
