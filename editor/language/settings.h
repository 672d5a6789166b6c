// Which edition an open file is in, and which warnings it gets.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "driver/options.h"
#include "typecheck/warnings/warnings.h"

namespace djc::editor {

// What the server needs from the program that it runs in.
struct Host {
  // From DJC_FLAGS and the command line.
  EditionOptions editions;
  WarningOptions warnings{WarningLevel::Default};
  // The text of the file with this URI, if there is one. It may throw a runtime_error that says why it cannot be read.
  std::function<std::optional<std::string>(const std::string& uri)> readFile;
};

struct Settings {
  Edition edition;
  WarningOptions warnings;
  std::string complaint;  // If some options were wrong, and have been left out.
};

// Each of these overrides those before it: the host's options, the editor's setting, and then, as in a test suite,
// each djc.flags from the outermost folder in to the file's own.
Settings settingsFor(const std::string& uri, const Host& host, std::string_view editorFlags);

}  // namespace djc::editor
