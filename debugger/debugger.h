// The debugger for any DISM, with gdb's command names. A source language adds commands and overrides the hooks.
//
// debugger.cpp has the command loop, control.cpp the commands that move and stop, and inspect.cpp those that look.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/dialogue.h"
#include "debugger/execution.h"
#include "debugger/expression.h"

namespace djc::dism {

class Debugger {
 public:
  Debugger(const Listing& listing, Terminal& terminal, const RunOptions& options = {}, std::vector<Link> links = {});
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;
  virtual ~Debugger() = default;

  // Carries out commands until `quit` or the end of the input.
  void interact();

 protected:
  struct Command {
    // What an empty line does after it.
    enum class Repeat : std::uint8_t { Never, Again, WithoutArguments };

    std::string_view name;       // One word, or two as in "info registers". Any unambiguous beginning will do.
    std::string_view aliases;    // With commas between them. The help shows the first.
    std::string_view arguments;  // Empty if it takes none.
    std::string_view help;
    Repeat repeat = Repeat::Never;
    std::function<void(std::string_view arguments)> action;
  };

  // It replaces a command of the same name.
  void add(Command command);

  // The address of the code that `break` or `disassemble` was given.
  virtual Word locate(std::string_view location) const;
  virtual std::string describeCode(Word address) const;
  virtual void showPosition();
  // Says why the program halted, and may go back to the cause.
  virtual void explainHalt(Word /*code*/) {}
  virtual std::optional<Value> resolvePath(std::string_view /*path*/) const { return std::nullopt; }
  // For `x`: what each of these words of memory is, or nothing.
  virtual std::vector<std::string> labelMemory(Word /*first*/, Word count) const {
    return std::vector<std::string>(count);
  }

  // Goes back to a fresh machine. The arguments are those of `run`.
  void restart(std::string_view arguments);
  // Repeats a move as often as the arguments say, or until it stops for another reason than its goal. Then reports.
  void move(std::string_view count, const std::function<Stop()>& once);
  bool movedByInstruction() const { return commandName_.ends_with("stepi"); }
  void addBreakpoint(std::string_view location);
  void showInstruction(Word address);
  // `list`, for either text. Without arguments it goes on from the last listing, or is about line `current`.
  void listLines(const Source& source, std::string_view arguments, std::uint32_t current,
                 const std::function<std::uint32_t(std::string_view)>& lineOf,
                 const std::function<std::string(std::uint32_t)>& marginOf);
  static Word countIn(std::string_view arguments, Word usual);

  const Listing& listing() const { return listing_; }
  Output& out() const { return terminal_.out(); }
  Timeline& timeline() { return timeline_; }
  const Timeline& timeline() const { return timeline_; }
  const Machine& machine() const { return timeline_.machine(); }
  Execution& execution() { return execution_; }

 private:
  void carryOut(std::string_view line);
  // Removes the command's name from the front of the line.
  const Command& find(std::string_view& line) const;
  void help(std::string_view topic);

  void addControlCommands();
  void run(std::string_view arguments);
  void report(const Stop& stop);
  void reportEnd(Status status);
  void addWatchpoint(std::string_view expression);
  void deleteBreakpoints(std::string_view numbers);
  void showBreakpoints();

  void addInspectionCommands();
  Value valueOf(std::string_view expression) const;
  void showRegisters();
  void examine(std::string_view arguments);
  void set(std::string_view assignment);
  void listDism(std::string_view arguments);

  const Listing& listing_;
  Terminal& terminal_;
  Dialogue dialogue_;
  Timeline timeline_;
  Execution execution_;
  std::vector<Command> commands_;
  std::string_view commandName_;
  std::string repeatedLine_;
  bool wantsToQuit_ = false;

  std::optional<std::string> inputPath_;
  Word lastBreakpointNumber_ = 0;
  struct {
    const Source* source = nullptr;
    std::uint32_t line = 0;
  } nextListed_;
  struct {
    Word address = 0;
    Word count = 1;
    bool isCode = false;
  } nextExamined_;
};

}  // namespace djc::dism
