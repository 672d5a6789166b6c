// `make` trusts the times of files, and those of a submission mean little: they come from another clock, or from the
// order in which an archive was unpacked. So whatever a tool made is dated before whatever it could be made from.
#include "grader/run/copying.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "grader/run/students.h"
#include "platform/files.h"
#include "platform/process/folders.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kSizeLimit = 512 * kMegabyte;
constexpr std::size_t kLongestFirstLine = 256;  // Of a script. Linux reads no more.

bool isFromFlexOrBison(const fs::path& file) {
  return file.stem().extension() == ".yy" || file.stem().extension() == ".tab";
}

// A zip file often loses the permission to execute, and Windows ends the line `#!/bin/sh` in a way that Linux rejects.
void mendScript(const fs::path& file) {
  const std::string start = firstBytesOf(file, kLongestFirstLine);
  if (!start.starts_with("#!")) return;
  if (const std::size_t end = start.find('\n'); end != std::string::npos && start[end - 1] == '\r') {
    std::string text = readFile(file, kSizeLimit);
    std::erase(text, '\r');
    writeFile(file, text);
  }
  fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

class Copier {
 public:
  Copier(bool isOverlay, const std::set<std::string>& leftOut) : isOverlay_(isOverlay), leftOut_(leftOut) {}

  void copyContents(const fs::path& from, const fs::path& to, const fs::path& within = {}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
      const fs::path name = entry.path().filename();
      if (!isLeftOut(within / name)) copy(entry, to / name, within / name);
    }
  }

 private:
  // CMake refuses a cache that was made in another folder.
  bool isLeftOut(const fs::path& path) const {
    return leftOut_.contains(path) || isArchiveLitter(path.filename()) || path.filename() == "CMakeCache.txt";
  }

  // Pipes, sockets and devices are left out.
  void copy(const fs::directory_entry& entry, const fs::path& to, const fs::path& within) {
    const fs::file_status status = isOverlay_ ? entry.status() : entry.symlink_status();
    if (!fs::is_directory(status) || !fs::is_directory(fs::symlink_status(to))) fs::remove_all(to);
    if (fs::is_directory(status)) {
      fs::create_directory(to);
      copyContents(entry, to, within);
    } else if (fs::is_symlink(status)) {
      fs::copy_symlink(entry, to);
    } else if (fs::is_regular_file(status)) {
      if (!isOverlay_) count(entry.file_size());
      fs::copy_file(entry, to);
      fs::permissions(to, (status.permissions() & fs::perms::all) | fs::perms::owner_read | fs::perms::owner_write);
      mendScript(to);
      if (!isOverlay_) fs::last_write_time(to, timeFor(entry));
    }
  }

  void count(std::uint64_t bytes) {
    size_ += bytes;
    if (size_ <= kSizeLimit) return;
    throw SubmissionTooLarge(fmt::format("it is larger than the limit of {} MB", kSizeLimit / kMegabyte));
  }

  fs::file_time_type timeFor(const fs::directory_entry& file) const {
    if (isMachineCode(file.path())) return oldestSource_ - std::chrono::hours(2);
    if (isFromFlexOrBison(file)) return oldestSource_ - std::chrono::hours(1);
    return std::clamp(file.last_write_time(), oldestSource_, newestSource_);
  }

  bool isOverlay_;
  const std::set<std::string>& leftOut_;
  std::uint64_t size_ = 0;
  // The overlay's files must be newer still, even on a disk that rounds times.
  fs::file_time_type newestSource_ = fs::file_time_type::clock::now() - std::chrono::seconds(2);
  fs::file_time_type oldestSource_ = newestSource_ - std::chrono::hours(10 * 365 * 24);
};

}  // namespace

std::set<std::string> findByProducts(const std::string& top) {
  std::set<std::string> found;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".o" || file.extension() == ".class" || isFromFlexOrBison(file))
      found.insert(file.lexically_relative(top));
  }
  return found;
}

void copySubmission(const std::string& from, const std::string& to, const std::set<std::string>& leftOut) {
  Copier(false, leftOut).copyContents(from, to);
}

void copyOverlay(const std::string& from, const std::string& to) { Copier(true, {}).copyContents(from, to); }

}  // namespace djc::grader
