// The input and output of a program under the debugger. It never waits: a read that has nothing fails, and the
// session turns that into a stop.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/console.h"

namespace djc::debugger {

class ProgramStreams final : public dism::Console {
 public:
  ProgramStreams() = default;
  ProgramStreams(const ProgramStreams&) = delete;
  ProgramStreams& operator=(const ProgramStreams&) = delete;
  ~ProgramStreams() override = default;

  // Unless it `asksForMore`, the text is all the input that there will be.
  void restart(std::string_view text, bool asksForMore) {
    numbers_.clear();
    numbersRead_ = 0;
    isOpen_ = asksForMore;
    isRefused_ = false;
    add(text);
  }

  // Takes the numbers in the text. If something else is among them, the read that comes to it fails, and the rest of
  // the text is dropped.
  void add(std::string_view text) {
    for (dism::Input input(text); input.hasMore();) {
      const std::optional<dism::Word> number = input.readNumber();
      if (!number) return refuse();
      numbers_.push_back(*number);
    }
  }

  // The next read that has nothing is a fault, and not a request for more.
  void refuse() { isRefused_ = true; }
  // Whether the last read failed only because nothing has been typed yet.
  bool isWaiting() const { return isWaiting_; }
  // All that the program has been given, read or not.
  const std::vector<dism::Word>& numbers() const { return numbers_; }
  std::vector<dism::Word> takePrinted() { return std::exchange(printed_, {}); }

  std::optional<dism::Word> read() override {
    if (numbersRead_ < numbers_.size()) return numbers_[numbersRead_++];
    isWaiting_ = !std::exchange(isRefused_, false) && isOpen_;
    return std::nullopt;
  }

  bool print(dism::Word number) override {
    printed_.push_back(number);
    return true;
  }

 private:
  std::vector<dism::Word> numbers_;
  std::size_t numbersRead_ = 0;
  bool isOpen_ = true;
  bool isRefused_ = false;
  bool isWaiting_ = false;
  std::vector<dism::Word> printed_;
};

}  // namespace djc::debugger
