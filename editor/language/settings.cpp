// The files are read again for each version of a document, so a change to one takes effect at the next keystroke.
#include "editor/language/settings.h"

#include <fmt/format.h>

#include <cstddef>
#include <stdexcept>
#include <utility>

#include "support/text.h"

namespace djc::editor {
namespace {

// Takes the options on warnings, and gives back the rest.
std::string takeWarningOptions(std::string_view flags, WarningOptions& warnings) {
  std::string rest;
  for (const std::string_view word : splitWords(flags)) {
    if (!applyWarningOption(word, warnings)) rest.append(word).append(" ");
  }
  return rest;
}

// Throws, and changes nothing, if the options are wrong.
void readOptions(std::string_view text, EditionOptions& editions) {
  if (const std::optional<std::string> problem = explainWrongEncoding(text)) throw UsageError(*problem);
  EditionOptions changed = editions;
  changed.read(text);
  changed.edition();
  editions = std::move(changed);
}

}  // namespace

Settings settingsFor(const std::string& uri, const Host& host, std::string_view editorFlags) {
  Settings settings{.warnings = host.warnings};
  EditionOptions editions = host.editions;
  const auto attempt = [&](std::string_view origin, const auto& readText) {
    try {
      if (const std::optional<std::string> text = readText()) readOptions(*text, editions);
    } catch (const std::runtime_error& error) {
      settings.complaint = fmt::format("{} is ignored: {}", printable(origin), error.what());
    }
  };

  editions.keepAsDefaults();
  attempt("the editor's setting", [&] { return takeWarningOptions(editorFlags, settings.warnings); });
  editions.keepAsDefaults();
  constexpr std::size_t kLongestUri = 16'384;  // No real path comes near it, and the search is quadratic.
  const std::size_t authority = uri.size() <= kLongestUri ? uri.find("//") : std::string::npos;
  std::size_t slash = authority == std::string::npos ? authority : uri.find('/', authority + 2);
  for (; host.readFile && slash != std::string::npos; slash = uri.find('/', slash + 1)) {
    const std::string file = uri.substr(0, slash) + "/djc.flags";
    attempt(file, [&] { return host.readFile(file); });
  }
  settings.edition = editions.edition();
  return settings;
}

}  // namespace djc::editor
