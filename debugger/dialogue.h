// Shares one terminal between the debugger's commands and the program's input and output.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "platform/terminal.h"
#include "runtime/console.h"

namespace djc::dism {

class Dialogue final : public Console {
 public:
  explicit Dialogue(Terminal& terminal) : terminal_(terminal) {}

  // Gives nothing at the end of the input.
  std::optional<std::string> readCommand(std::string_view prompt);
  // From now on the program reads this text, or else the terminal.
  void restartInput(std::optional<std::string> text);

  std::optional<Word> read() override;
  bool print(Word number) override;

 private:
  std::string_view readNumbers();

  Terminal& terminal_;
  std::string text_;  // What `input_` is reading: a whole file, or one typed line.
  bool isFromFile_ = false;
  Input input_{[this] { return readNumbers(); }};
  std::optional<std::string> pendingCommand_;
};

}  // namespace djc::dism
