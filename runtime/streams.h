// Buffered input and output over a file descriptor or a string, made for the numbers that programs read and print.
#pragma once

#include <fmt/format.h>

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/program.h"

namespace djc::dism {

class Input {
 public:
  // Gives the next piece of text, which stays valid until the next call, or nothing at the end.
  using Refill = std::function<std::string_view()>;

  // The text is not copied.
  explicit Input(std::string_view text) : rest_(text) {}
  explicit Input(Refill refill) : refill_(std::move(refill)) {}

  // Reads as scanf("%d") does. Gives nothing unless that finds a number from 0 to 2147483647.
  std::optional<Word> readNumber();
  // Without its terminator. Gives nothing at the end.
  std::optional<std::string> readLine();

 private:
  static constexpr int kEnd = -1;
  int peek();
  bool accept(char wanted);
  // Skips a leading byte-order mark. Gives false at the end of the input.
  bool begin();

  std::string_view rest_;
  Refill refill_;
  bool atStart_ = true;
};

// Calls `beforeWaiting` before each read, which is the time to show a prompt.
Input::Refill readerOf(int descriptor, std::function<void()> beforeWaiting);

class Output {
 public:
  explicit Output(int descriptor);
  explicit Output(std::string& text) : text_(&text) {}
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() { flush(); }

  void write(std::string_view text);
  void writeLine(Word number);

  template <typename... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    printFormatted(format, fmt::make_format_args(arguments...));
  }

  void flush();
  // The errno of the first write that failed, or 0. Nothing is written after it.
  int error() const { return error_; }

  // For a signal handler: writes what is buffered. Gives false if it interrupted a flush, which then dies of
  // `signal` when it is done.
  bool flushFromHandler(int signal);

 private:
  static constexpr std::size_t kCapacity = std::size_t{64} * 1024;
  void printFormatted(fmt::string_view format, fmt::format_args arguments);

  std::string* text_ = nullptr;
  int descriptor_ = -1;
  bool isTerminal_ = false;
  int error_ = 0;
  std::unique_ptr<std::array<char, kCapacity>> buffer_;
  std::atomic<std::size_t> size_ = 0;
  std::atomic<bool> flushing_ = false;
  std::atomic<int> deferredSignal_ = 0;
};

// Ends the process as the signal would have without a handler.
void dieOf(int signal);

}  // namespace djc::dism
