// Text that a run reads and writes. Where it comes from and goes to is the caller's affair: platform/ has the
// process's own streams.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/program.h"

namespace djc::dism {

// What the course's simulator prints before each `rdn`.
constexpr std::string_view kInputPrompt = "Enter a natural number: ";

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
  // Skips white space, and gives whether anything follows it.
  bool hasMore();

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

class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  virtual void write(std::string_view text) = 0;
  // Whether some text could not be written, so that there is no use in making more.
  virtual bool hasFailed() const { return false; }

  void writeLine(Word number);

  template <typename... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write(fmt::format(format, std::forward<Arguments>(arguments)...));
  }
};

// Keeps what is written.
class TextOutput final : public Output {
 public:
  void write(std::string_view text) override { text_.append(text); }
  // All since it was last called.
  std::string take() { return std::exchange(text_, {}); }

 private:
  std::string text_;
};

}  // namespace djc::dism
