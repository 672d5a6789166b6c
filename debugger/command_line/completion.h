// What Tab offers. Each function gives, in order, the whole words that begin with `word`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/command_line/commands.h"

namespace djc::debugger {

// The word that is being typed, which may be empty. A path such as `a.b.c` is one word.
std::string_view lastWordOf(std::string_view line);

std::vector<std::string> completeCommand(std::span<const Command> commands, bool followsInfo, std::string_view word);
std::vector<std::string> completeLocation(const Target& target, std::string_view word);
// Throws Refusal if what comes before the word's last dot has no value.
std::vector<std::string> completeValue(const Context& context, std::string_view word);

}  // namespace djc::debugger
