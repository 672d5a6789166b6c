// The command loop: finds a command by its name, an alias or an abbreviation, and repeats it on an empty line.
#include "debugger/debugger.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/files.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::dism {
namespace {

// A word ends at anything but a letter or hyphen, so `x/4` and `b*12` need no space.
std::string_view takeWord(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"));
  line = trimmed(line.substr(word.size()));
  return word;
}

}  // namespace

Debugger::Debugger(const Listing& listing, Terminal& terminal, const RunOptions& options, std::vector<Link> links)
    : listing_(listing),
      terminal_(terminal),
      dialogue_(terminal),
      timeline_(listing.program(), options.engine, std::move(links), dialogue_),
      execution_(timeline_, options.maxSteps, [&terminal] { return terminal.wasInterrupted(); }) {
  addControlCommands();
  addInspectionCommands();
  add({"help", "h", "[COMMAND]", "List the commands, or describe one", Command::Repeat::Never,
       [this](std::string_view topic) { help(topic); }});
  add({"quit", "q,exit", "", "Leave the debugger", Command::Repeat::Never, [this](auto) { wantsToQuit_ = true; }});
}

void Debugger::add(Command command) {
  std::erase_if(commands_, [&](const Command& old) { return old.name == command.name; });
  commands_.insert(std::ranges::upper_bound(commands_, command.name, {}, &Command::name), std::move(command));
}

void Debugger::interact() {
  out().write("Type `help` for the commands, and `run` to start.\n");
  while (!wantsToQuit_ && !out().hasFailed()) {
    const std::optional<std::string> line = dialogue_.readCommand("(debug) ");
    if (!line) return;
    try {
      const std::string repeated = repeatedLine_;
      carryOut(trimmed(*line).empty() ? repeated : trimmed(*line));
    } catch (const CommandError& error) {
      out().print("{}\n", error.what());
    } catch (const FileError& error) {
      out().print("Error: {}.\n", error.what());
    }
  }
}

void Debugger::carryOut(std::string_view line) {
  if (line.empty() || line.starts_with('#')) return;
  repeatedLine_.clear();
  const Command& command = find(line);
  if (command.arguments.empty() && !line.empty()) {
    throw CommandError(fmt::format("`{}` takes no arguments.", command.name));
  }
  if (line.empty() && !command.arguments.empty() && !command.arguments.starts_with('[')) {
    throw CommandError(fmt::format("Usage: {} {}", command.name, command.arguments));
  }
  commandName_ = command.name;
  command.action(line);
  if (command.repeat == Command::Repeat::Never) return;
  repeatedLine_ = fmt::format("{} {}", command.name, command.repeat == Command::Repeat::Again ? line : "");
}

const Debugger::Command& Debugger::find(std::string_view& line) const {
  const std::string_view typed = line.substr(0, line.find(' '));
  std::string name(takeWord(line));
  if (!name.empty() && std::string_view("info").starts_with(name)) name = "info " + std::string(takeWord(line));
  std::vector<const Command*> matches;
  for (const Command& command : commands_) {
    if (name.empty()) break;
    if (command.name == name || std::ranges::count(splitWords(command.aliases, ","), name) > 0) return command;
    if (command.name.starts_with(name)) matches.push_back(&command);
  }
  if (matches.size() == 1) return *matches[0];
  if (matches.empty()) {
    throw CommandError(
        fmt::format("There is no command {}. Try `help`.", quote(name.starts_with("info ") ? name : typed)));
  }
  std::string names;
  for (const Command* match : matches) names += fmt::format("{}{}", names.empty() ? "" : ", ", match->name);
  throw CommandError(fmt::format("{} could mean: {}.", quote(trimmed(name)), names));
}

void Debugger::help(std::string_view topic) {
  const auto show = [this](const Command& command) {
    const std::string_view alias = command.aliases.substr(0, command.aliases.find(','));
    out().print("{:<32}{:<5}{}\n", fmt::format("{} {}", command.name, command.arguments), alias, command.help);
  };
  if (topic == "info") {
    for (const Command& command : commands_) {
      if (command.name.starts_with("info ")) show(command);
    }
    return;
  }
  if (!topic.empty()) return show(find(topic));
  std::ranges::for_each(commands_, show);
  out().write(
      "\nA VALUE is a number, r0 to r7, pc, #Label or M[VALUE], or a sum or difference of those.\n"
      "Any unambiguous beginning of a command will do, and an empty line repeats the last one.\n");
}

Word Debugger::countIn(std::string_view arguments, Word usual) {
  if (arguments.empty()) return usual;
  const std::optional<Word> count = toNumber<Word>(arguments);
  if (!count || *count == 0) throw CommandError(fmt::format("{} is not a count.", quote(arguments)));
  return *count;
}

}  // namespace djc::dism
