// The commands, which have gdb's names. Each is a function of the context and of the text after its name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/command_line/context.h"

namespace djc::debugger {

struct Command {
  // What an empty line does after it.
  enum class Repeat : std::uint8_t { Never, Again, WithoutArguments };

  std::string_view name;       // One word, or two as in "info registers". Any unambiguous beginning will do.
  std::string_view aliases;    // With commas between them. The help shows the first.
  std::string_view arguments;  // Empty if it takes none.
  std::string_view help;
  void (*action)(Context& context, std::string_view arguments) = nullptr;
  Repeat repeat = Repeat::Never;
};

// Each gives those of its commands that suit the target.
std::vector<Command> movingCommands(const Target& target);
std::vector<Command> breakpointCommands(const Target& target);
std::vector<Command> machineCommands(const Target& target);
std::vector<Command> frameCommands(const Target& target);

// A number from 1, or `usual` if nothing is given.
Word countIn(std::string_view arguments, Word usual);

// "=> 12 <#Loop>:  add 1 1 2"
void showInstruction(Context& context, Word address);
// The DJ line of an address if it has one, and its instruction if that says more.
void showCodeAt(Context& context, Word address, bool wantsInstruction);
// "List.add(this = List@2, n = 5) at list.dj:7"
std::string describeInPlace(const Context& context, Describer& describer, const Frame& frame);
void showDisplays(Context& context);
// Says why a move has stopped, and where.
void showStop(Context& context, const Stop& stop);

}  // namespace djc::debugger
