// The program takes whole lines, so numbers that it has not read yet wait for it and are never taken for commands.
// A command where a number was due is a fault of the program's input, and is then carried out all the same.
#include "debugger/dialogue.h"

#include <utility>

namespace djc::dism {

std::optional<std::string> Dialogue::readCommand(std::string_view prompt) {
  if (pendingCommand_) return std::exchange(pendingCommand_, std::nullopt);
  while (true) {
    terminal_.wasInterrupted();
    std::optional<std::string> line = terminal_.readLine(prompt);
    // Ctrl-C at the prompt only drops the line.
    if (line || !terminal_.wasInterrupted()) return line;
  }
}

void Dialogue::restartInput(std::optional<std::string> text) {
  isFromFile_ = text.has_value();
  text_ = std::move(text).value_or("");
  input_ = isFromFile_ ? Input(text_) : Input([this] { return readNumbers(); });
}

std::string_view Dialogue::readNumbers() {
  std::optional<std::string> line = terminal_.readLine(kInputPrompt);
  if (!line) return {};
  const std::size_t first = line->find_first_not_of(" \t");
  if (first != std::string::npos && line->find_first_of("0123456789+-") != first) {
    pendingCommand_ = std::move(line);
    return {};
  }
  text_ = *line + '\n';
  return text_;
}

std::optional<Word> Dialogue::read() {
  const std::optional<Word> number = input_.readNumber();
  // The rest of a bad line is dropped, so that the user can try again.
  if (!number && !isFromFile_) restartInput(std::nullopt);
  return number;
}

bool Dialogue::print(Word number) {
  terminal_.out().writeLine(number);
  return !terminal_.out().hasFailed();
}

}  // namespace djc::dism
