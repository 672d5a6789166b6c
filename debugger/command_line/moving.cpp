// The commands that move the program, forward and back. Each only begins its move; the command line then runs it.
#include <fmt/format.h>

#include "debugger/command_line/commands.h"

namespace djc::debugger {
namespace {

std::string readInput(const Context& context, const std::string& path) {
  try {
    return context.readFile(path);
  } catch (const Refusal& refusal) {
    throw Refusal(fmt::format("Error: {}.", refusal.what()));
  }
}

void restart(Context& context, std::string_view arguments) {
  std::optional<std::string> path = context.inputPath;
  if (!arguments.empty()) {
    path = trimmed(arguments.substr(1));
    if (arguments[0] != '<' || path->empty()) throw Refusal(fmt::format("Usage: {} [< FILE]", context.commandName));
    const bool isQuoted =
        path->size() > 2 && path->front() == path->back() && (path->front() == '"' || path->front() == '\'');
    if (isQuoted) path = path->substr(1, path->size() - 2);
    if (path == "-") path.reset();
  }
  context.session.restart(path ? std::optional(readInput(context, *path)) : std::nullopt);
  context.inputPath = path;
}

void setRunning(Context& context, bool movesByInstruction = false) {
  context.state = Context::State::Running;
  context.movesByInstruction = movesByInstruction;
}

template <Move kMove>
void move(Context& context, std::string_view count) {
  context.session.begin(kMove, countIn(count, 1));
  setRunning(context,
             kMove == Move::StepInstruction || kMove == Move::NextInstruction || kMove == Move::ReverseStepInstruction);
}

void run(Context& context, std::string_view arguments) {
  restart(context, arguments);
  context.session.beginRun();
  setRunning(context);
}

void start(Context& context, std::string_view arguments) {
  restart(context, arguments);
  move<Move::Step>(context, "");
}

void continueRunning(Context& context, std::string_view arguments) {
  if (const Word count = countIn(arguments, 1); count > 1) {
    Breakpoint* breakpoint = context.session.findBreakpoint(context.lastBreakpointReached);
    if (breakpoint == nullptr) throw Refusal("A COUNT is for the breakpoint that stopped the program, and none has.");
    breakpoint->ignoreCount = count - 1;
  }
  move<Move::Continue>(context, "");
}

void until(Context& context, std::string_view location) {
  if (location.empty()) return move<Move::Until>(context, "");
  context.session.beginUntil(location);
  setRunning(context);
}

void finish(Context& context, std::string_view /*arguments*/) {
  context.session.beginFinish(context.frame);
  setRunning(context);
}

}  // namespace

std::vector<Command> movingCommands(const Target& target) {
  using enum Command::Repeat;
  std::vector<Command> commands = {
      {"run", "r", "[< FILE]", "Start the program afresh, with its input from FILE", run},
      {"continue", "c,co,con", "[COUNT]", "Run on to the next stop, or to this breakpoint's COUNTth", continueRunning,
       Again},
      {"stepi", "si", "[COUNT]", "Execute one instruction", move<Move::StepInstruction>, Again},
      {"nexti", "ni", "[COUNT]", "Execute one instruction, or all of the subroutine that it calls",
       move<Move::NextInstruction>, Again},
      {"until", "u,advance", "[LOCATION]", "Run to there, or on out of this loop", until, Again},
      {"reverse-continue", "rc", "", "Run backwards to the last stop", move<Move::ReverseContinue>, Again},
      {"reverse-stepi", "rsi", "[COUNT]", "Take one instruction back", move<Move::ReverseStepInstruction>, Again},
  };
  if (!target.hasSource()) return commands;
  commands.insert(
      commands.end(),
      {
          {"start", "", "[< FILE]", "Start afresh, and stop before the first line of `main`", start},
          {"step", "s", "[COUNT]", "Run to the next line, entering calls", move<Move::Step>, Again},
          {"next", "n", "[COUNT]", "Run to the next line, passing over calls", move<Move::Next>, Again},
          {"reverse-step", "rs", "[COUNT]", "Go back a statement, entering calls", move<Move::ReverseStep>, Again},
          {"reverse-next", "rn", "[COUNT]", "Go back a statement, passing over calls", move<Move::ReverseNext>, Again},
          {"finish", "fin", "", "Run until the chosen call returns, and show its result", finish, Again},
      });
  return commands;
}

}  // namespace djc::debugger
