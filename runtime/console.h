// The world outside the machine: where `rdn` gets its numbers and `ptn` puts them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/program.h"
#include "runtime/streams.h"

namespace djc::dism {

class Console {
 public:
  virtual ~Console() = default;
  // Nothing is the fault Status::BadInput.
  virtual std::optional<Word> read() = 0;
  // False ends the run with Status::OutputFailed.
  virtual bool print(Word number) = 0;
};

// Reads from a text, which is not copied, and keeps up to `printLimit` printed numbers.
class MemoryConsole final : public Console {
 public:
  explicit MemoryConsole(std::string_view input = {}, std::size_t printLimit = SIZE_MAX)
      : input_(input), printLimit_(printLimit) {}

  std::optional<Word> read() override { return input_.readNumber(); }
  bool print(Word number) override {
    if (printed_.size() == printLimit_) return false;
    printed_.push_back(number);
    return true;
  }

  const std::vector<Word>& printed() const { return printed_; }

 private:
  Input input_;
  std::size_t printLimit_;
  std::vector<Word> printed_;
};

// For running a program again: it reads the numbers that it read before, and what it prints is dropped.
class RecordedConsole final : public Console {
 public:
  explicit RecordedConsole(std::span<const Word> numbers) : numbers_(numbers) {}

  std::optional<Word> read() override {
    return next_ < numbers_.size() ? std::optional(numbers_[next_++]) : std::nullopt;
  }
  bool print(Word /*number*/) override { return true; }

 private:
  std::span<const Word> numbers_;
  std::size_t next_ = 0;
};

}  // namespace djc::dism
