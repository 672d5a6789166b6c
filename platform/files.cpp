// A file is replaced by writing its successor in the same folder and renaming that over it, which is atomic.
// On Linux the successor has no name until it is complete, so a kill in the middle of the write leaves nothing behind.
#include "platform/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <optional>

#include "platform/descriptor.h"
#include "support/text.h"

namespace djc {
namespace {

using Status = struct stat;

constexpr mode_t kNewFileMode = 0666;  // Less the umask.
constexpr mode_t kPermissionBits = 0777;
constexpr std::size_t kMegabyte = std::size_t{1} << 20U;

[[noreturn]] void failToRead(std::string_view name, std::string_view reason = std::strerror(errno)) {
  throw FileError(fmt::format("cannot read {}: {}", printable(name), reason));
}

[[noreturn]] void failToWrite(std::string_view name, std::string_view reason = std::strerror(errno)) {
  throw FileError(fmt::format("cannot write {}: {}", printable(name), reason));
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

void writeOrFail(int descriptor, std::string_view name, std::string_view contents) {
  if (writeAll(descriptor, contents) != 0) failToWrite(name);
}

std::optional<FileIdentity> identify(const std::string& path, int standardStream) {
  Status status{};
  const int result = path == kStandardStream ? fstat(standardStream, &status) : stat(path.c_str(), &status);
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

// With its final slash.
std::string folderOf(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

// Unlike realpath, this also follows a link to a file that does not exist yet. The caller has ruled out a cycle.
std::string followLinks(std::string path) {
  std::array<char, PATH_MAX> buffer{};
  while (true) {
    const ssize_t length = readlink(path.c_str(), buffer.data(), buffer.size());
    if (length <= 0) return path;
    const std::string target(buffer.data(), static_cast<std::size_t>(length));
    path = target.starts_with('/') ? target : folderOf(path) + target;
  }
}

class Replacement {
 public:
  Replacement(const std::string& name, std::optional<mode_t> oldMode)
      : name_(name), target_(followLinks(name)), oldMode_(oldMode) {}

  void write(std::string_view contents) const {
    const std::string temporary = fmt::format("{}.djc-{}-{}", folderOf(target_), getpid(),
                                              std::chrono::steady_clock::now().time_since_epoch().count());
    try {
      if (!writeThenName(temporary, contents)) writeNamed(temporary, contents);
      if (rename(temporary.c_str(), target_.c_str()) != 0) failToWrite(name_);
    } catch (const FileError&) {
      unlink(temporary.c_str());
      throw;
    }
  }

 private:
  void fill(const Descriptor& file, std::string_view contents) const {
    if (oldMode_) fchmod(file.number(), *oldMode_);  // Some file systems have no modes; the contents matter more.
    writeOrFail(file.number(), name_, contents);
  }

  // False where the system has no nameless files.
  bool writeThenName([[maybe_unused]] const std::string& path, [[maybe_unused]] std::string_view contents) const {
#ifdef O_TMPFILE
    const Descriptor file(open(folderOf(path).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode));
    if (!file.isOpen()) return false;
    fill(file, contents);
    const std::string self = fmt::format("/proc/self/fd/{}", file.number());
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
    return false;
#endif
  }

  void writeNamed(const std::string& path, std::string_view contents) const {
    Descriptor file(open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode));
    if (!file.isOpen()) failToWrite(name_);
    fill(file, contents);
    if (!file.close()) failToWrite(name_);
  }

  std::string name_;
  std::string target_;
  std::optional<mode_t> oldMode_;
};

// /dev/stdout and /dev/fd/N may lead to a file that the shell has opened. Replacing it would lose what `>>` keeps.
bool namesOpenFile(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/");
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
  Status status{};
  if (path == kStandardStream) {
    writeOrFail(STDOUT_FILENO, "standard output", contents);
  } else if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) failToWrite(path);
    Replacement(path, std::nullopt).write(contents);
  } else if (S_ISREG(status.st_mode) && !namesOpenFile(path)) {
    // A rename would get past the permissions of a file that its owner has made read-only.
    if (access(path.c_str(), W_OK) != 0) failToWrite(path);
    Replacement(path, status.st_mode & kPermissionBits).write(contents);
  } else {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY));
    if (!file.isOpen()) failToWrite(path);
    writeOrFail(file.number(), path, contents);
  }
}

void writeStandardOutput(std::string_view text) { writeFile(std::string(kStandardStream), text); }

void checkWritable(const std::string& path) {
  namespace fs = std::filesystem;
  if (path == kStandardStream) return;
  const fs::path needed = fs::exists(path) ? fs::path(path) : fs::absolute(path).parent_path();
  if (fs::is_directory(path)) throw FileError(fmt::format("cannot write {}: it is a folder", printable(path)));
  if (access(needed.c_str(), W_OK) != 0) {
    throw FileError(fmt::format("cannot write {}: {}", printable(path), std::strerror(errno)));
  }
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
