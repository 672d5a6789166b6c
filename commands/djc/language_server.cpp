// Carries messages between the streams and the server, and reads the files that the server asks for.
#include "commands/djc/language_server.h"

#include <charconv>
#include <filesystem>
#include <system_error>

#include "editor/framing.h"
#include "editor/language/server.h"
#include "platform/files.h"
#include "platform/standard_input.h"

namespace djc {
namespace {

// "file:///my%20work/a.dj" is "/my work/a.dj". Nothing for another scheme or another machine.
std::optional<std::string> pathOf(std::string_view uri) {
  constexpr std::string_view kScheme = "file://";
  constexpr std::string_view kThisMachine = "localhost";
  if (!uri.starts_with(kScheme)) return std::nullopt;
  uri.remove_prefix(kScheme.size());
  if (uri.starts_with(kThisMachine)) uri.remove_prefix(kThisMachine.size());
  if (!uri.starts_with('/')) return std::nullopt;
  std::string path;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool isEscape = uri.size() >= 3 && uri[0] == '%' &&
                          std::from_chars(&uri[1], uri.data() + 3, byte, 16).ptr == uri.data() + 3 && byte != 0;
    path += isEscape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(isEscape ? 3 : 1);
  }
  return path;
}

std::optional<std::string> readIfPresent(const std::string& uri) {
  const std::optional<std::string> path = pathOf(uri);
  std::error_code unreadable;
  if (!path || !std::filesystem::is_regular_file(*path, unreadable)) return std::nullopt;
  return readFile(*path, kSourceSizeLimit);
}

}  // namespace

int serveLanguage(const Options& options) {
  editor::LanguageServer server({options.editionOptions, options.warnings, readIfPresent});
  editor::MessageReader reader;
  while (!server.hasExited()) {
    if (const std::optional<std::string> message = reader.next()) {
      for (const std::string& reply : server.receive(*message)) writeStandardOutput(editor::frame(reply));
    } else if (const std::string bytes = readSomeInput(); !bytes.empty()) {
      reader.feed(bytes);
    } else {
      break;
    }
  }
  return server.exitStatus();
}

}  // namespace djc
