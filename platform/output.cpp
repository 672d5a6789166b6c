// Files are compared by identity and not by name, so that a link or a redirection cannot hide a source.
#include "platform/output.h"

#include <fmt/format.h>

#include "support/text.h"

namespace djc {

std::string dismPathFor(const std::string& sourcePath) {
  if (sourcePath == kStandardStream) return sourcePath;
  return sourcePath.substr(0, sourcePath.ends_with(".dj") ? sourcePath.rfind('.') : std::string::npos) + ".dism";
}

OutputWriter::OutputWriter(std::span<const std::string> sourcePaths) {
  for (const std::string& path : sourcePaths) {
    if (const std::optional<FileIdentity> identity = identifyInput(path)) sources_.emplace(*identity, path);
  }
}

void OutputWriter::write(const std::string& path, std::string_view text) const {
  const std::optional<FileIdentity> identity = identifyOutput(path);
  if (identity && sources_.contains(*identity)) {
    const std::string& source = sources_.at(*identity);
    throw FileError(
        fmt::format("will not write over the source file {}", printable(source == kStandardStream ? path : source)));
  }
  writeFile(path, text);
}

}  // namespace djc
