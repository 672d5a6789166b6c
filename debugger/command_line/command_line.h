// The debugger's command language, as a client of a session. It is handed one line at a time and never waits, so
// whoever owns the terminal drives it:
//
//     while (!commands.hasQuit()) {
//       if (commands.isRunning()) commands.runSlice(); else commands.enter(readLine(commands.prompt()));
//     }
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/command_line/commands.h"

namespace djc::debugger {

class CommandLine {
 public:
  // The program's numbers and the debugger's answers are both written to `out`.
  CommandLine(Session& session, dism::Output& out, FileReader readFile);

  // Greets the user. `run` then takes the program's input from the file, and the program is first taken to the step.
  // Throws Refusal if the file cannot be read.
  void open(const std::optional<std::string>& inputPath = {}, std::optional<std::uint64_t> step = {});

  bool hasQuit() const { return context_.state == Context::State::Finished; }
  bool isRunning() const { return context_.state == Context::State::Running; }
  void runSlice();
  // Ctrl-C. It ends a move, or a wait for the program's input.
  void interrupt();

  // For a command, or for a number that the program wants.
  std::string_view prompt() const;
  // The answer to the prompt; nothing at the end of the input.
  void enter(const std::optional<std::string>& line);
  // Each way to go on from the end of a line, as the whole of its last word.
  std::vector<std::string> complete(std::string_view line) const;

 private:
  void enterInput(const std::optional<std::string>& line);
  void carryOut(std::string_view line);
  // Removes the command's name from the front of the line.
  const Command& find(std::string_view& line) const;
  void help(std::string_view topic);
  void stop(const Stop& stop);

  Context context_;
  std::vector<Command> commands_;  // In order of name.
  std::string repeatedLine_;
  std::optional<std::string> waitingCommand_;  // One that was typed where a number was due.
};

}  // namespace djc::debugger
