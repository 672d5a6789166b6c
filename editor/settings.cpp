// The files are read again for each version of a document, so a change to one takes effect at the next keystroke.
#include "editor/settings.h"

#include <fmt/format.h>

#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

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

// Where a djc.flags might be, outermost first.
std::vector<std::string> flagFilesAbove(const std::string& name) {
  constexpr std::size_t kLongestName = 16'384;  // No real path comes near it, and the search is quadratic.
  constexpr std::string_view kSeparators = "/\\";
  constexpr std::string_view kBeforeAuthority = "://";
  if (name.size() > kLongestName) return {};
  const std::size_t scheme = name.find(kBeforeAuthority);
  const std::size_t path = scheme == std::string::npos ? 0 : scheme + kBeforeAuthority.size();
  std::vector<std::string> files;
  for (std::size_t end = name.find_first_of(kSeparators, path); end != std::string::npos;
       end = name.find_first_of(kSeparators, end + 1)) {
    files.push_back(name.substr(0, end + 1) + "djc.flags");
  }
  return files;
}

}  // namespace

Settings settingsFor(const std::string& name, const Host& host, std::string_view editorFlags) {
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
  for (const std::string& file : flagFilesAbove(name)) {
    if (host.readFile) attempt(file, [&] { return host.readFile(file); });
  }
  settings.edition = editions.edition();
  return settings;
}

}  // namespace djc::editor
