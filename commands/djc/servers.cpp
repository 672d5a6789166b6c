// Carries messages between the streams and a server, and reads the files that it asks for.
#include "commands/djc/servers.h"

#include <charconv>
#include <filesystem>
#include <system_error>
#include <vector>

#include "editor/debug/adapter.h"
#include "editor/framing.h"
#include "editor/language/server.h"
#include "platform/files.h"
#include "platform/stack.h"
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

std::optional<std::string> readPath(const std::string& path) {
  std::error_code unreadable;
  // To readFile, a file named `-` would be the stream that the messages come on.
  if (path == kStandardStream || !std::filesystem::is_regular_file(path, unreadable)) return std::nullopt;
  return readFile(path, kSourceSizeLimit);
}

std::optional<std::string> readUri(const std::string& uri) {
  const std::optional<std::string> path = pathOf(uri);
  return path ? readPath(*path) : std::nullopt;
}

void send(const std::vector<std::string>& messages) {
  for (const std::string& message : messages) writeStandardOutput(editor::frame(message));
}

// Waits for some bytes. Gives false at the end of the input.
bool feed(editor::MessageReader& reader) {
  const std::string bytes = readSomeInput();
  reader.feed(bytes);
  return !bytes.empty();
}

}  // namespace

int serveLanguage(const Options& options) {
  editor::LanguageServer server({options.editionOptions, options.warnings, readUri});
  editor::MessageReader reader;
  while (!server.hasExited()) {
    if (const std::optional<std::string> message = reader.next()) {
      send(server.receive(*message));
    } else if (!feed(reader)) {
      break;
    }
  }
  return server.exitStatus();
}

int serveDebugging(const Options& options) {
  editor::DebugAdapter adapter({options.editionOptions, options.warnings, readPath}, runOnLargeStack);
  editor::MessageReader reader;
  while (!adapter.hasExited()) {
    if (const std::optional<std::string> message = reader.next()) {
      send(adapter.receive(*message));
    } else if (adapter.isBusy() && !isInputReady()) {
      send(adapter.runSlice());
    } else if (!feed(reader)) {
      break;
    }
  }
  return 0;
}

}  // namespace djc
