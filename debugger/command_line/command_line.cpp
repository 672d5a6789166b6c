// Finds a command by its name, an alias or an abbreviation, and repeats it on an empty line.
//
// Commands and the program's input share one stream. The program takes whole lines, so numbers that it has not read
// yet wait for it and are never taken for commands.
#include "debugger/command_line/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "debugger/command_line/completion.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::debugger {
namespace {

using State = Context::State;

// A word ends at anything but a letter or hyphen, so `x/4` and `b*12` need no space.
std::string_view takeWord(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"));
  line = trimmed(line.substr(word.size()));
  return word;
}

std::string_view explainLocations(const Target& target) {
  if (target.followsSource()) return "a line, Class.method, #Label or *ADDRESS";
  if (target.isForeign()) return "a line of the DISM, a label, *ADDRESS, Class.method or FILE.dj:LINE";
  return "a line, a label or *ADDRESS";
}

}  // namespace

Word countIn(std::string_view arguments, Word usual) {
  if (arguments.empty()) return usual;
  const std::optional<Word> count = toNumber<Word>(arguments);
  if (!count || *count == 0) throw Refusal(fmt::format("{} is not a count.", quote(arguments)));
  return *count;
}

CommandLine::CommandLine(Session& session, dism::Output& out, FileReader readFile)
    : context_{session, out, std::move(readFile)} {
  commands_ = {
      // It has no action, because it needs this table.
      {"help", "h", "[COMMAND]", "List the commands, or describe one"},
      {"quit", "q,exit", "", "Leave the debugger",
       [](Context& context, std::string_view /*arguments*/) { context.state = State::Finished; }},
  };
  for (const auto commandsFor : {movingCommands, breakpointCommands, machineCommands, frameCommands}) {
    const std::vector<Command> more = commandsFor(session.target());
    commands_.insert(commands_.end(), more.begin(), more.end());
  }
  std::ranges::sort(commands_, {}, &Command::name);
}

void CommandLine::open(const std::optional<std::string>& inputPath, std::optional<std::uint64_t> step) {
  if (inputPath) context_.session.restart(context_.readFile(*inputPath));
  context_.inputPath = inputPath;
  if (!step) return context_.out.write("Type `help` for the commands, and `run` to start.\n");
  context_.out.print("Type `help` for the commands. Going to step {}.\n", *step);
  context_.session.beginGoingTo(*step);
  context_.state = State::Running;
  context_.movesByInstruction = true;
}

void CommandLine::runSlice() {
  const std::optional<Stop> reached = context_.session.run();
  for (const Word number : context_.session.takePrinted()) context_.out.writeLine(number);
  if (!reached) return;
  if (reached->reason == Stop::Reason::NeedsInput) {
    context_.state = State::WantsInput;
  } else {
    stop(*reached);
  }
}

void CommandLine::interrupt() {
  if (isRunning() || context_.state == State::WantsInput) stop(context_.session.interrupt());
}

void CommandLine::stop(const Stop& stop) {
  context_.state = State::WantsCommand;
  showStop(context_, stop);
  if (waitingCommand_) enter(std::exchange(waitingCommand_, std::nullopt));
}

std::string_view CommandLine::prompt() const {
  return context_.state == State::WantsInput ? dism::kInputPrompt : "(debug) ";
}

void CommandLine::enter(const std::optional<std::string>& line) {
  if (context_.state == State::WantsInput) return enterInput(line);
  if (!line) {
    context_.state = State::Finished;
    return;
  }
  try {
    const std::string repeated = repeatedLine_;
    carryOut(trimmed(*line).empty() ? repeated : trimmed(*line));
  } catch (const Refusal& refusal) {
    context_.out.print("{}\n", refusal.what());
  }
}

// A command where a number was due is a fault of the program's input, and is then carried out all the same.
void CommandLine::enterInput(const std::optional<std::string>& line) {
  context_.state = State::Running;
  if (line && (trimmed(*line).empty() || trimmed(*line).find_first_of("0123456789+-") == 0)) {
    return context_.session.addInput(*line);
  }
  waitingCommand_ = line;
  context_.session.refuseInput();
}

void CommandLine::carryOut(std::string_view line) {
  if (line.empty() || line.starts_with('#')) return;
  repeatedLine_.clear();
  const Command& command = find(line);
  if (command.arguments.empty() && !line.empty()) throw Refusal(fmt::format("`{}` takes no arguments.", command.name));
  if (line.empty() && !command.arguments.empty() && !command.arguments.starts_with('[')) {
    throw Refusal(fmt::format("Usage: {} {}", command.name, command.arguments));
  }
  if (command.action == nullptr) return help(line);
  context_.commandName = command.name;
  command.action(context_, line);
  if (command.repeat == Command::Repeat::Never) return;
  repeatedLine_ = fmt::format("{} {}", command.name, command.repeat == Command::Repeat::Again ? line : "");
}

const Command& CommandLine::find(std::string_view& line) const {
  const std::string_view typed = line.substr(0, line.find(' '));
  std::string name(takeWord(line));
  if (!name.empty() && std::string_view("info").starts_with(name)) name = "info " + std::string(takeWord(line));
  std::vector<const Command*> matches;
  for (const Command& command : commands_) {
    if (name.empty()) break;
    if (command.name == name || std::ranges::count(splitWords(command.aliases, ","), name) > 0) return command;
    if (command.name.starts_with(name)) matches.push_back(&command);
  }
  if (matches.empty()) {
    throw Refusal(fmt::format("There is no command {}. Try `help`.", quote(name.starts_with("info ") ? name : typed)));
  }
  // `nex` is `next`, though it also begins `nexti`.
  if (matches.back()->name.starts_with(matches.front()->name)) return *matches.front();
  std::vector<std::string_view> names(matches.size());
  std::ranges::transform(matches, names.begin(), &Command::name);
  throw Refusal(fmt::format("{} could mean: {}.", quote(trimmed(name)), fmt::join(names, ", ")));
}

void CommandLine::help(std::string_view topic) {
  const auto show = [this](const Command& command) {
    const std::string_view alias = command.aliases.substr(0, command.aliases.find(','));
    context_.out.print("{:<32}{:<5}{}\n", fmt::format("{} {}", command.name, command.arguments), alias, command.help);
  };
  if (topic == "info") {
    for (const Command& command : commands_) {
      if (command.name.starts_with("info ")) show(command);
    }
    return;
  }
  if (!topic.empty()) return show(find(topic));
  std::ranges::for_each(commands_, show);
  context_.out.print("\nA LOCATION is {}.\n", explainLocations(context_.target()));
  context_.out.print(
      "A VALUE is a number, r0 to r7, pc, #Label{} or M[VALUE].\n"
      "Values may be joined by + - * == != < <= > >= && and ||.\n"
      "Any unambiguous beginning of a command will do, and an empty line repeats the last one.\n",
      context_.target().hasSource() ? ", a variable, a.b.c, Class@ADDRESS" : "");
}

std::vector<std::string> CommandLine::complete(std::string_view line) const {
  if (context_.state != State::WantsCommand) return {};
  const std::string_view word = lastWordOf(line);
  std::string_view before = trimmed(line.substr(0, line.size() - word.size()));
  const bool followsInfo = !before.empty() && std::string_view("info").starts_with(before);
  if (before.empty() || followsInfo || before == "help") return completeCommand(commands_, followsInfo, word);
  try {
    const Command& command = find(before);
    const bool wantsLocation = before.empty() && command.arguments.starts_with("[LOCATION");
    if (wantsLocation) return completeLocation(context_.target(), word);
    if (command.arguments.find("VALUE") != std::string_view::npos) return completeValue(context_, word);
  } catch (const Refusal&) {
    return {};
  }
  return {};
}

}  // namespace djc::debugger
