// Ordinary files are written by replacement.h. Streams, devices and pipes are written as they stand.
#include "platform/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>

#include "platform/descriptor.h"
#include "platform/replacement.h"
#include "support/text.h"

namespace djc {
namespace {

using Status = struct stat;

constexpr std::size_t kMegabyte = std::size_t{1} << 20U;

[[noreturn]] void failToRead(std::string_view name, std::string_view reason = std::strerror(errno)) {
  throw FileError(fmt::format("cannot read {}: {}", printable(name), reason));
}

[[noreturn]] void refuseSize(std::string_view name, std::size_t limit) {
  const bool isRound = limit % kMegabyte == 0;
  failToRead(name, fmt::format("it is larger than the limit of {} {}", isRound ? limit / kMegabyte : limit,
                               isRound ? "MB" : "bytes"));
}

std::string readAll(int descriptor, std::string_view name, std::size_t limit) {
  Status status{};
  if (fstat(descriptor, &status) != 0) failToRead(name);
  const std::size_t expected = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
  if (expected > limit) refuseSize(name, limit);

  // The spare byte lets the read that finds the end of the file go ahead without growing the text.
  std::string text(expected + 1, '\0');
  std::size_t size = 0;
  while (true) {
    if (size == text.size()) text.resize(size + std::min(size + BUFSIZ, limit - size) + 1);
    const ssize_t count = read(descriptor, &text[size], text.size() - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) failToRead(name);
    if (count > 0) size += static_cast<std::size_t>(count);
    if (size > limit) refuseSize(name, limit);
  }
  text.resize(size);
  return text;
}

std::optional<FileIdentity> identify(const std::string& path, int standardStream) {
  Status status{};
  const int result = path == kStandardStream ? fstat(standardStream, &status) : stat(path.c_str(), &status);
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

// /dev/stdout and /dev/fd/N may lead to a file that the shell has opened. Replacing it would lose what `>>` keeps.
bool namesOpenFile(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/");
}

// Whether the path leads to an ordinary file, or to none yet.
bool isReplaceable(const std::string& path) {
  Status status{};
  if (stat(path.c_str(), &status) == 0) return S_ISREG(status.st_mode) && !namesOpenFile(path);
  if (errno != ENOENT) failToWrite(path);
  return true;
}

}  // namespace

std::string readFile(const std::string& path, std::size_t sizeLimit) {
  if (path == kStandardStream) return readAll(STDIN_FILENO, "standard input", sizeLimit);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.isOpen()) failToRead(path);
  return readAll(file.number(), path, sizeLimit);
}

Source readSource(const std::string& path) {
  return {path == kStandardStream ? "<stdin>" : path, readFile(path, kSourceSizeLimit)};
}

void writeFile(const std::string& path, std::string_view contents) {
  if (path == kStandardStream) {
    writeOrFail(STDOUT_FILENO, "standard output", contents);
  } else if (isReplaceable(path)) {
    replaceFile(path, contents);
  } else {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY));
    if (!file.isOpen()) failToWrite(path);
    writeOrFail(file.number(), path, contents);
  }
}

void writeStandardOutput(std::string_view text) { writeFile(std::string(kStandardStream), text); }

void checkWritable(const std::string& path) {
  if (path == kStandardStream) return;
  Status status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (!exists && errno != ENOENT) failToWrite(path);
  if (exists && S_ISDIR(status.st_mode)) failToWrite(path, "it is a folder");
  const std::string needed = exists ? path : folderOf(followLinks(path));
  if (access(needed.c_str(), W_OK) != 0) failToWrite(path);
}

std::optional<FileIdentity> identifyInput(const std::string& path) { return identify(path, STDIN_FILENO); }
std::optional<FileIdentity> identifyOutput(const std::string& path) { return identify(path, STDOUT_FILENO); }

bool wouldOverwrite(const std::string& output, const std::string& input) {
  const std::optional<FileIdentity> written = identifyOutput(output);
  return written && written == identifyInput(input);
}

void ignoreWriteSignals() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

}  // namespace djc
