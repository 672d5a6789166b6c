// What the command lines of the three programs have in common. Only each program's options.cpp includes this, as
// CLI11 is slow to compile.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "driver/options.h"
#include "platform/files.h"
#include "support/diagnostics.h"
#include "support/numbers.h"

namespace djc {

[[noreturn]] inline void refuseCall(const CLI::App& app, std::string_view reason) {
  const std::string command = app.get_subcommands().empty() ? "" : " " + app.get_subcommands().front()->get_name();
  throw UsageError(fmt::format("{}; try `{}{} --help`", reason, app.get_name(), command));
}

// An option whose value is one of `names`, which are in the order of the enumeration.
template <typename Enumeration>
CLI::Option* addChoice(CLI::App& app, const std::string& option, const std::vector<std::string>& names,
                       const std::function<void(Enumeration)>& choose, const std::string& help) {
  const auto set = [names, choose](const std::string& name) {
    choose(static_cast<Enumeration>(std::ranges::find(names, name) - names.begin()));
  };
  return app.add_option_function<std::string>(option, set, help)->type_name("")->check(CLI::IsMember(names));
}

// CLI11's own conversion would take 010 for eight.
inline CLI::Option* addStepLimit(CLI::App& app, std::uint64_t& maxSteps, const std::string& help) {
  const auto set = [&app, &maxSteps](const std::string& digits) {
    const std::optional<std::uint64_t> number = toNumber<std::uint64_t>(digits);
    if (!number || *number > INT64_MAX) {
      refuseCall(app, fmt::format("--max-steps needs a number from 0 to {}, not {}", INT64_MAX, quote(digits)));
    }
    maxSteps = *number;
  };
  return app.add_option_function<std::string>("--max-steps", set, help)->type_name("N");
}

// CLI11 would crowd each option's line of the help with those that it needs or excludes.
inline void tidyHelp(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    const std::string value = option->get_type_name();
    option->option_text(value.empty() ? " " : value.substr(value.starts_with(':') ? 1 : 0));
  }
}

// CLI11 takes `[a,b]` for a list of two values, so it would look for the suite `[2024]` in `2024`. Such an argument is
// handed to it with a NUL at its end, which no real argument can hold, and each option takes that off again.
inline void keepBrackets(CLI::App& app) {
  const auto unmark = [](std::string& value) {
    if (value.ends_with('\0')) value.pop_back();
    return std::string();
  };
  for (CLI::Option* option : app.get_options()) {
    if (option->get_items_expected_max() > 0) option->transform(CLI::Validator(unmark, ""));
  }
  for (CLI::App* subcommand : app.get_subcommands({})) keepBrackets(*subcommand);
}

// False if the call was for --help or --version, which have been printed. Throws UsageError.
inline bool parseCommandLine(CLI::App& app, int argc, char** argv) {
  keepBrackets(app);
  std::vector<std::string> arguments;  // CLI11 wants the last one first.
  for (int index = argc - 1; index > 0; --index) {
    std::string& argument = arguments.emplace_back(argv[index]);
    if (argument.ends_with(']')) argument += '\0';
  }
  try {
    app.parse(arguments);
    return true;
  } catch (const CLI::Success& request) {
    tidyHelp(app.get_subcommands().empty() ? app : *app.get_subcommands().front());
    std::ostringstream text;
    app.exit(request, text);
    writeStandardOutput(text.str());
    return false;
  } catch (const CLI::ParseError& error) {
    refuseCall(app, error.what());
  }
}

}  // namespace djc
