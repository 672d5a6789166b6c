// The commands that show the machine and the program's text, and the one that changes a value.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "debugger/command_line/commands.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::debugger {
namespace {

// ---- Values ----

void showRegisters(Context& context, std::string_view /*arguments*/) {
  const dism::Machine& machine = context.machine();
  for (Word reg = 0; reg < dism::kRegisterCount; ++reg) context.out.print("r{}     {}\n", reg, machine.registers[reg]);
  context.out.print("pc     {}\nsteps  {}\n", context.listing().nameOf(machine.pc), machine.steps);
}

std::string describeValue(const Context& context, std::string_view expression) {
  const Value value = context.session.evaluate(expression, context.frame);
  return printable(expression) + " = " + context.session.describer().describeInFull(value);
}

void print(Context& context, std::string_view expression) {
  context.out.print("{}\n", describeValue(context, expression));
}

void display(Context& context, std::string_view expression) {
  if (expression.empty()) return showDisplays(context);
  const std::string text = describeValue(context, expression);
  context.displays.push_back({++context.lastDisplayNumber, std::string(expression)});
  context.out.print("{}: {}\n", context.lastDisplayNumber, text);
}

void undisplay(Context& context, std::string_view numbers) {
  if (numbers.empty()) context.displays.clear();
  for (const std::string_view word : splitWords(numbers)) {
    const auto isNamed = [word](const Context::Display& each) { return each.number == toNumber<Word>(word); };
    if (std::erase_if(context.displays, isNamed) == 0)
      throw Refusal(fmt::format("There is no display {}.", quote(word)));
  }
}

void set(Context& context, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw Refusal("Usage: set VALUE = VALUE");
  std::string_view name = trimmed(assignment.substr(0, equals));
  if (name.starts_with("var ") || name.starts_with("variable ")) name = trimmed(name.substr(name.find(' ')));
  Value changed = context.session.evaluate(name, context.frame);
  if (!changed.place) throw Refusal(fmt::format("{} cannot be changed. A word of memory is M[ADDRESS].", quote(name)));
  changed.word = context.session.evaluate(assignment.substr(equals + 1), context.frame).word;
  context.session.assign(*changed.place, changed.word);
  context.out.print("{} = {}\n", printable(name), context.session.describer().describe(changed));
}

// ---- Memory ----

// What each of these words of memory is, or nothing.
std::vector<std::string> labelMemory(const Context& context, Word first, Word count) {
  std::vector<std::string> labels(count);
  if (!context.target().hasSource()) return labels;
  Describer describer = context.session.describer();
  // In the order in which they are shown, so that a reason comes with the first word that it concerns.
  for (const auto& [address, word] : describer.memory().namedWords()) {
    if (address - first >= count) continue;
    labels[address - first] = "    " + describer.flagged(word.owner, word.problem) + ": ";
    labels[address - first] += describer.describe(word.slot);
  }
  return labels;
}

void examine(Context& context, std::string_view arguments) {
  auto range = context.nextExamined;
  if (!arguments.empty()) range = {.address = range.address};
  if (arguments.starts_with('/')) {
    const std::string_view format = arguments.substr(0, arguments.find(' ')).substr(1);
    const std::string_view digits = format.substr(0, format.find_first_not_of("0123456789"));
    // gdb's letters for a word in decimal say what is done anyway.
    if (format.find_first_not_of("iduw", digits.size()) != std::string_view::npos) {
      throw Refusal(fmt::format("{} is not a format; use /COUNT or /COUNTi.", quote(format)));
    }
    range.count = countIn(digits, 1);
    range.isCode = format.find('i') != std::string_view::npos;
    arguments = trimmed(arguments.substr(1 + format.size()));
  }
  if (!arguments.empty()) range.address = context.session.evaluate(arguments, context.frame).word;

  if (range.isCode) {
    context.session.locate(fmt::format("*{}", range.address));
    const Word count = std::min(range.count, context.listing().size() - range.address);
    for (Word index = 0; index < count; ++index) showInstruction(context, range.address++);
  } else {
    valueAt(range.address, context.machine());
    for (const std::string& label :
         labelMemory(context, range.address, std::min(range.count, dism::kMemorySize - range.address))) {
      context.out.print("M[{}] = {}{}\n", range.address, context.machine().memory[range.address], label);
      ++range.address;
    }
  }
  context.nextExamined = range;
}

// ---- Text ----

// Either of the two texts, for `list`.
struct Text {
  const Source& source;
  std::uint32_t currentLine;
  std::function<std::uint32_t(std::string_view location)> lineOf;
  std::function<std::string(std::uint32_t line)> marginOf;
};

// Without arguments it goes on from the last listing, or is about the current line.
void listLines(Context& context, const Text& text, std::string_view arguments) {
  constexpr std::uint32_t kLines = 10;
  const Source& source = text.source;
  const auto lineAt = [&](std::string_view typed) {
    const std::string_view location = trimmed(typed);
    return toNumber<Word>(location) ? *toNumber<Word>(location) : text.lineOf(location);
  };
  const auto around = [](std::uint32_t line) { return std::max(line, kLines / 2 + 1) - kLines / 2; };
  const std::size_t comma = arguments.find(',');
  const bool isRange = comma != std::string_view::npos;
  std::uint32_t first = context.nextListed.source == &source ? context.nextListed.line : around(text.currentLine);
  if (!arguments.empty())
    first = isRange ? std::max(lineAt(arguments.substr(0, comma)), 1U) : around(lineAt(arguments));

  // What follows the last newline is a line only if it has text.
  const std::uint32_t count = source.lineCount() - (source.spanOfLine(source.lineCount()).empty() ? 1 : 0);
  if (first > count) throw Refusal(fmt::format("{} has {} lines.", printable(source.name()), count));
  const std::uint32_t last = std::min(count, isRange ? lineAt(arguments.substr(comma + 1)) : first + kLines - 1);
  for (std::uint32_t line = first; line <= last; ++line) {
    const std::string row = fmt::format("{} {:>4} {} {}", line == text.currentLine ? "=>" : "  ", line,
                                        text.marginOf(line), dism::displayLine(source, line));
    context.out.print("{}\n", row.substr(0, row.find_last_not_of(' ') + 1));
  }
  context.nextListed = {&source, last + 1};
}

Word addressOf(const Context& context, std::string_view location) {
  if (const std::optional<Word> address = context.session.locate(location)) return *address;
  throw Refusal(fmt::format("The code of {} is not known yet.", quote(location)));
}

void listDism(Context& context, std::string_view arguments) {
  const dism::Listing& listing = context.listing();
  const auto addressOn = [&](std::uint32_t line) {
    const std::optional<Word> address = listing.addressOfLine(line);
    return fmt::format("{:>6} ", address && listing.lineOf(*address) == line ? fmt::format("*{}", *address) : "");
  };
  const auto lineOf = [&](std::string_view location) { return listing.lineOf(addressOf(context, location)); };
  const Word pc = context.machine().pc;
  listLines(context, {listing.source(), pc < listing.size() ? listing.lineOf(pc) : 0, lineOf, addressOn}, arguments);
}

void listSource(Context& context, std::string_view arguments) {
  const Target& target = context.target();
  const MemoryView memory = context.session.memory();
  const std::optional<Word> pc =
      context.frame < memory.frames().size() ? memory.frames()[context.frame].pc : target.locate("main");
  const auto lineOf = [&](std::string_view location) {
    const std::optional<std::uint32_t> line = target.sourceLineNamedBy(location);
    return line ? *line : target.lineOf(addressOf(context, location));
  };
  listLines(context,
            {target.subject().source, pc ? target.lineOf(*pc) : 0, lineOf, [](std::uint32_t /*line*/) { return "|"; }},
            arguments);
}

// With another compiler's code it lists the DISM, unless it is given a place in the DJ program or goes on from one.
void list(Context& context, std::string_view arguments) {
  const Target& target = context.target();
  const bool namesSource =
      target.isForeign() &&
      (arguments.empty() ? context.nextListed.source == &target.subject().source
                         : target.sourceLineNamedBy(arguments.substr(0, arguments.find(','))).has_value());
  (target.followsSource() || namesSource ? listSource : listDism)(context, arguments);
}

}  // namespace

// As in gdb, a value that means nothing at this place, such as another method's local, is left out.
void showDisplays(Context& context) {
  for (const Context::Display& each : context.displays) {
    try {
      context.out.print("{}: {}\n", each.number, describeValue(context, each.expression));
    } catch (const Refusal&) {
      continue;
    }
  }
}

std::vector<Command> machineCommands(const Target& /*target*/) {
  using enum Command::Repeat;
  return {
      {"info registers", "", "", "Show the registers, the PC and the steps so far", showRegisters},
      {"print", "p", "VALUE", "Show a value", print, Again},
      {"display", "", "[VALUE]", "Show a value now and at every stop", display},
      {"undisplay", "", "[NUMBER...]", "Stop showing these values, or all", undisplay},
      {"x", "", "[/COUNT[i]] [VALUE]", "Show the words, or with `i` the instructions, from an address", examine,
       WithoutArguments},
      {"set", "", "VALUE = VALUE", "Change a register, the PC or a word of memory", set},
      {"list", "l", "[LOCATION]", "Show the text there, or lines FIRST,LAST", list, WithoutArguments},
      {"disassemble", "di,dis,disa", "[LOCATION]", "Show the DISM there, or its lines FIRST,LAST", listDism,
       WithoutArguments},
  };
}

}  // namespace djc::debugger
