// Where the debugger's lines come from: a person with line editing and history, or a script.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "platform/standard_streams.h"
#include "runtime/streams.h"

namespace djc::dism {

class Terminal {
 public:
  virtual ~Terminal() = default;
  // Gives nothing at the end of the input, or on Ctrl-C.
  virtual std::optional<std::string> readLine(std::string_view prompt) = 0;
  virtual Output& out() = 0;
  // Whether Ctrl-C was pressed since this was last asked.
  virtual bool wasInterrupted() { return false; }
};

// It echoes each line after its prompt, so that the output reads as a session at a terminal does.
class ScriptedTerminal : public Terminal {
 public:
  ScriptedTerminal(Input& input, Output& output) : input_(input), output_(output) {}

  std::optional<std::string> readLine(std::string_view prompt) override;
  Output& out() override { return output_; }

 private:
  Input& input_;
  Output& output_;
};

// The process's own. While it lives, Ctrl-C interrupts the program under the debugger, not the process.
std::unique_ptr<Terminal> openTerminal(StandardStreams& streams);

}  // namespace djc::dism
