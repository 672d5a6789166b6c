// Which edition an open file is in, and which warnings it gets.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "driver/options.h"
#include "typecheck/warnings/warnings.h"

namespace djc::editor {

// What a server needs from the program that it runs in.
struct Host {
  // From DJC_FLAGS and the command line.
  EditionOptions editions;
  WarningOptions warnings{WarningLevel::Default};
  // The text of a file, if there is one. The language server names it by a URI, and the debug adapter by a path. It
  // may throw a runtime_error that says why the file cannot be read.
  std::function<std::optional<std::string>(const std::string& name)> readFile;
};

struct Settings {
  Edition edition;
  WarningOptions warnings;
  std::string complaint;  // If some options were wrong, and have been left out.
};

// Each of these overrides those before it: the host's options, the editor's setting, and then, as in a test suite,
// each djc.flags from the outermost folder in to the file's own. `name` is a URI or a path.
Settings settingsFor(const std::string& name, const Host& host, std::string_view editorFlags);

}  // namespace djc::editor
