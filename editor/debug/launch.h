// What a `launch` request asks for, with its files read. docs/debug-adapter.md explains each argument.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "editor/debug/protocol.h"
#include "editor/settings.h"

namespace djc::editor::dap {

struct Launch {
  // Each is named by its path. There is one or both.
  std::optional<Text> dj;
  std::optional<Text> dism;
  Edition edition;
  bool followsCourse = false;
  bool explains = false;

  std::string input;
  bool asksForInput = true;

  bool debugs = true;
  bool stopsOnEntry = false;
  bool stopsAtEnd = false;
  std::optional<std::uint64_t> firstStep;

  bool optimises = false;
  bool profiles = false;
  std::optional<std::uint64_t> maxSteps;
  std::uint64_t maxOutput = 0;
};

// Throws Refusal.
Launch readLaunch(const Arguments& arguments, const Host& host, Client& client);

}  // namespace djc::editor::dap
