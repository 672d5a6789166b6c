// A run's connection to the user: the process's three streams, and a console over them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "platform/descriptor_output.h"
#include "runtime/console.h"
#include "runtime/streams.h"

namespace djc::dism {

// Output is shown before each wait for input. While this lives, a signal that ends the process, such as Ctrl-C,
// first writes what is buffered. There may be only one at a time.
class StandardStreams {
 public:
  StandardStreams();
  StandardStreams(const StandardStreams&) = delete;
  StandardStreams& operator=(const StandardStreams&) = delete;
  ~StandardStreams();

  Input& in() { return in_; }
  Output& out() { return out_; }
  Output& err() { return err_; }

  // Writes out all that is buffered. Throws FileError if any of standard output was lost.
  void flush();
  // Where to prompt if standard output is only for numbers: standard error, or nowhere if nobody is typing.
  Output* promptsForPeople();

 private:
  class SignalHandlers;

  DescriptorOutput out_;
  DescriptorOutput err_;
  Input in_;
  std::unique_ptr<SignalHandlers> handlers_;
};

// It remembers what was read, so that the run can be replayed.
class StreamConsole final : public Console {
 public:
  StreamConsole(Input& input, Output& output, Output* prompts) : input_(input), output_(output), prompts_(prompts) {}

  std::optional<Word> read() override;
  bool print(Word number) override;

  // Nothing, if there was too much to keep.
  std::optional<std::span<const Word>> numbersRead() const;

 private:
  static constexpr std::size_t kMostRemembered = std::size_t{1} << 24;

  Input& input_;
  Output& output_;
  Output* prompts_;
  std::vector<Word> numbersRead_;
};

}  // namespace djc::dism
