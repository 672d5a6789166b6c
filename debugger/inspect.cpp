// The commands that show the machine and the program's text, and the one that changes a value.
#include <fmt/format.h>

#include <algorithm>

#include "debugger/debugger.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::dism {

void Debugger::addInspectionCommands() {
  using enum Command::Repeat;
  add({"info registers", "", "", "Show the registers, the PC and the steps so far", Never,
       [this](auto) { showRegisters(); }});
  add({"print", "p", "VALUE", "Show a value", Again, [this](std::string_view expression) {
         const Value value = valueOf(expression);
         out().print("{} = {}{}\n", printable(expression), value.format(value.word), value.details);
       }});
  add({"x", "", "[/COUNT[i]] [VALUE]", "Show the words, or with `i` the instructions, from an address",
       WithoutArguments, [this](std::string_view arguments) { examine(arguments); }});
  add({"set", "", "VALUE = VALUE", "Change a register, the PC or a word of memory", Never,
       [this](std::string_view assignment) { set(assignment); }});
  const auto list = [this](std::string_view arguments) { listDism(arguments); };
  add({"list", "l", "[LOCATION]", "Show the text there, or lines FIRST,LAST", WithoutArguments, list});
  add({"disassemble", "", "[LOCATION]", "Show the DISM there, or its lines FIRST,LAST", WithoutArguments, list});
}

Value Debugger::valueOf(std::string_view expression) const {
  return evaluate(expression, listing_, machine(), [this](std::string_view path) { return resolvePath(path); });
}

void Debugger::showInstruction(Word address) {
  out().print("{} {}:  {}\n", address == machine().pc ? "=>" : "  ", listing_.nameOf(address),
              address < listing_.size() ? listing_.textOf(address) : "(no instruction)");
}

void Debugger::showPosition() { showInstruction(machine().pc); }

void Debugger::showRegisters() {
  for (Word reg = 0; reg < kRegisterCount; ++reg) out().print("r{}     {}\n", reg, machine().registers[reg]);
  out().print("pc     {}\nsteps  {}\n", listing_.nameOf(machine().pc), machine().steps);
}

void Debugger::examine(std::string_view arguments) {
  auto range = nextExamined_;
  if (!arguments.empty()) range = {.address = range.address};
  if (arguments.starts_with('/')) {
    const std::string_view format = arguments.substr(0, arguments.find(' ')).substr(1);
    const std::string_view digits = format.substr(0, format.find_first_not_of("0123456789"));
    // gdb's letters for a word in decimal say what is done anyway.
    if (format.find_first_not_of("iduw", digits.size()) != std::string_view::npos) {
      throw CommandError(fmt::format("{} is not a format; use /COUNT or /COUNTi.", quote(format)));
    }
    range.count = countIn(digits, 1);
    range.isCode = format.find('i') != std::string_view::npos;
    arguments = trimmed(arguments.substr(1 + format.size()));
  }
  if (!arguments.empty()) range.address = valueOf(arguments).word;

  if (range.isCode) {
    Debugger::locate(fmt::format("*{}", range.address));
  } else {
    valueAt(range.address, machine());
  }
  const Word count = std::min(range.count, (range.isCode ? listing_.size() : kMemorySize) - range.address);
  const std::vector<std::string> labels = labelMemory(range.address, range.isCode ? 0 : count);
  for (Word index = 0; index < count; ++index, ++range.address) {
    if (range.isCode) {
      showInstruction(range.address);
    } else {
      out().print("M[{}] = {}{}{}\n", range.address, machine().memory[range.address],
                  labels[index].empty() ? "" : "    ", labels[index]);
    }
  }
  nextExamined_ = range;
}

void Debugger::set(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw CommandError("Usage: set VALUE = VALUE");
  std::string_view name = trimmed(assignment.substr(0, equals));
  if (name.starts_with("var ") || name.starts_with("variable ")) name = trimmed(name.substr(name.find(' ')));
  const Value target = valueOf(name);
  if (!target.place) {
    throw CommandError(fmt::format("{} cannot be changed. A word of memory is M[ADDRESS].", quote(name)));
  }
  const Word word = valueOf(assignment.substr(equals + 1)).word;
  timeline_.edit(*target.place, word);
  out().print("{} = {}\n", printable(name), target.format(word));
}

void Debugger::listLines(const Source& source, std::string_view arguments, std::uint32_t current,
                         const std::function<std::uint32_t(std::string_view)>& lineOf,
                         const std::function<std::string(std::uint32_t)>& marginOf) {
  constexpr std::uint32_t kLines = 10;
  const auto lineAt = [&](std::string_view text) {
    return toNumber<Word>(text) ? *toNumber<Word>(text) : lineOf(text);
  };
  const auto around = [](std::uint32_t line) { return std::max(line, kLines / 2 + 1) - kLines / 2; };
  const std::size_t comma = arguments.find(',');
  std::uint32_t first = nextListed_.source == &source ? nextListed_.line : around(current);
  if (!arguments.empty()) first = lineAt(trimmed(arguments.substr(0, comma)));
  if (!arguments.empty()) first = comma == std::string_view::npos ? around(first) : std::max(first, 1U);

  // What follows the last newline is a line only if it has text.
  const std::uint32_t count = source.lineCount() - (source.spanOfLine(source.lineCount()).empty() ? 1 : 0);
  if (first > count) throw CommandError(fmt::format("{} has {} lines.", printable(source.name()), count));
  const std::uint32_t last = std::min(
      count, comma == std::string_view::npos ? first + kLines - 1 : lineAt(trimmed(arguments.substr(comma + 1))));
  for (std::uint32_t line = first; line <= last; ++line) {
    const std::string text =
        fmt::format("{} {:>4} {} {}", line == current ? "=>" : "  ", line, marginOf(line), displayLine(source, line));
    out().print("{}\n", text.substr(0, text.find_last_not_of(' ') + 1));
  }
  nextListed_ = {&source, last + 1};
}

void Debugger::listDism(std::string_view arguments) {
  const auto addressOn = [this](std::uint32_t line) {
    const std::optional<Word> address = listing_.addressOfLine(line);
    return fmt::format("{:>6}", address && listing_.lineOf(*address) == line ? fmt::format("*{}", *address) : "") + " ";
  };
  listLines(
      listing_.source(), arguments, machine().pc < listing_.size() ? listing_.lineOf(machine().pc) : 0,
      [this](std::string_view location) { return listing_.lineOf(locate(location)); }, addressOn);
}

}  // namespace djc::dism
