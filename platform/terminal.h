// Where the debugger's lines come from: a person, with line editing and history if there is libedit, or a script.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/standard_streams.h"

namespace djc {

// What Tab may do to a line: put one of `words` in place of its last `typed` bytes, with which each begins.
struct Completions {
  std::size_t typed = 0;
  std::vector<std::string> words;
};
using Completer = std::function<Completions(std::string_view lineBeforeCursor)>;

class Terminal {
 public:
  virtual ~Terminal() = default;
  // Gives nothing at the end of the input, or on Ctrl-C.
  virtual std::optional<std::string> readLine(std::string_view prompt) = 0;
  // Whether Ctrl-C was pressed since this was last asked.
  virtual bool wasInterrupted() = 0;
};

// The process's own. While it lives, Ctrl-C does not end the process.
std::unique_ptr<Terminal> openTerminal(dism::StandardStreams& streams, const Completer& complete);

}  // namespace djc
