// A file is replaced by writing its successor in the same folder and renaming that over it, which is atomic.
// On Linux the successor has no name until it is complete, so a kill in the middle of the write leaves nothing behind.
//
// Some files may be written but not replaced: one in a read-only folder, somebody else's in a folder such as /tmp, and
// one that is mounted into a container. Those are overwritten in place.
#include "platform/replacement.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cstdio>
#include <cstring>
#include <optional>

#include "platform/descriptor.h"
#include "platform/files.h"
#include "support/text.h"

namespace djc {
namespace {

using Status = struct stat;

constexpr mode_t kNewFileMode = 0666;  // Less the umask.
constexpr mode_t kPermissionBits = 0777;

// Only root may give a file away, but anyone may put it in one of their own groups. Some file systems have neither
// owners nor modes, and the contents matter more, so a refusal here is no failure.
void inheritAttributes(const Descriptor& file, const Status& old) {
  constexpr auto kSameOwner = static_cast<uid_t>(-1);
  for (const uid_t owner : {old.st_uid, kSameOwner}) {
    if (fchown(file.number(), owner, old.st_gid) == 0) break;
  }
  fchmod(file.number(), old.st_mode & kPermissionBits);
}

// Each step gives 0, or the errno of its failure.
class Successor {
 public:
  Successor(const std::string& target, const std::optional<Status>& old)
      : target_(target),
        old_(old),
        temporary_(fmt::format("{}.djc-{}-{}", folderOf(target), getpid(),
                               std::chrono::steady_clock::now().time_since_epoch().count())) {}

  int install(std::string_view contents) const {
    int error = writeThenName(contents) ? 0 : nameThenWrite(contents);
    if (error == 0 && std::rename(temporary_.c_str(), target_.c_str()) != 0) error = errno;
    if (error != 0) unlink(temporary_.c_str());
    return error;
  }

 private:
  int fill(const Descriptor& file, std::string_view contents) const {
    if (old_) inheritAttributes(file, *old_);
    return writeAll(file.number(), contents);
  }

  // False if it fails, as it does where the system has no nameless files.
  bool writeThenName([[maybe_unused]] std::string_view contents) const {
#ifdef O_TMPFILE
    const Descriptor file(open(folderOf(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode));
    if (!file.isOpen() || fill(file, contents) != 0) return false;
    const std::string self = fmt::format("/proc/self/fd/{}", file.number());
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
    return false;
#endif
  }

  int nameThenWrite(std::string_view contents) const {
    Descriptor file(open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode));
    if (!file.isOpen()) return errno;
    if (const int error = fill(file, contents)) return error;
    return file.close() ? 0 : errno;
  }

  std::string target_;
  std::optional<Status> old_;
  std::string temporary_;
};

// What open(2) and rename(2) say when it is the folder that objects, or a mount, and not the file.
bool forbidsOnlyReplacing(int error) {
  return error == EACCES || error == EPERM || error == EROFS || error == EBUSY || error == EXDEV;
}

// The part that makes the file longer goes first. If the disk has no room for it, the old contents are still whole.
void overwrite(const std::string& path, off_t oldSize, std::string_view contents) {
  Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file.isOpen()) failToWrite(path);
  const std::size_t overlap = std::min(static_cast<std::size_t>(oldSize), contents.size());
  lseek(file.number(), oldSize, SEEK_SET);
  if (const int error = writeAll(file.number(), contents.substr(overlap))) {
    failToWrite(path, std::strerror(ftruncate(file.number(), oldSize) == 0 ? error : errno));
  }
  lseek(file.number(), 0, SEEK_SET);
  writeOrFail(file.number(), path, contents.substr(0, overlap));
  if (ftruncate(file.number(), static_cast<off_t>(contents.size())) != 0 || !file.close()) failToWrite(path);
}

}  // namespace

void replaceFile(const std::string& path, std::string_view contents) {
  Status status{};
  const std::optional<Status> old = stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
  // A rename would get past the permissions of a file that its owner has made read-only.
  if (old && access(path.c_str(), W_OK) != 0) failToWrite(path);
  const int error = Successor(followLinks(path), old).install(contents);
  if (old && forbidsOnlyReplacing(error)) {
    overwrite(path, old->st_size, contents);
  } else if (error != 0) {
    failToWrite(path, std::strerror(error));
  }
}

std::string followLinks(std::string path) {
  std::array<char, PATH_MAX> buffer{};
  while (true) {
    const ssize_t length = readlink(path.c_str(), buffer.data(), buffer.size());
    if (length <= 0) return path;
    const std::string target(buffer.data(), static_cast<std::size_t>(length));
    path = target.starts_with('/') ? target : folderOf(path) + target;
  }
}

std::string folderOf(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

void failToWrite(std::string_view name, std::string_view reason) {
  if (reason.empty()) reason = std::strerror(errno);
  throw FileError(fmt::format("cannot write {}: {}", printable(name), reason));
}

void writeOrFail(int descriptor, std::string_view name, std::string_view contents) {
  if (writeAll(descriptor, contents) != 0) failToWrite(name);
}

}  // namespace djc
