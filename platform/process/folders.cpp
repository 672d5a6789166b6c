// Makes, fills and removes working folders without trusting what is in them.
#include "platform/process/folders.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "platform/files.h"
#include "platform/process/descendants.h"
#include "support/text.h"

namespace djc {
namespace {

namespace fs = std::filesystem;

void unlock(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (fs::is_directory(entry.symlink_status(ignored))) unlock(entry.path());
  }
}

struct Copier {
  bool isOverlay = false;
  std::uint64_t sizeLimit = UINT64_MAX;
  std::uint64_t size = 0;
  // For the files of a submission, which must all be older than those of the overlay.
  fs::file_time_type newest = fs::file_time_type::clock::now() - std::chrono::seconds(2);

  void copyContents(const fs::path& from, const fs::path& to) {
    for (const fs::directory_entry& entry : fs::directory_iterator(from)) copy(entry, to / entry.path().filename());
  }

  // Pipes, sockets and devices are left out.
  void copy(const fs::directory_entry& entry, const fs::path& to) {
    const fs::file_status status = isOverlay ? entry.status() : entry.symlink_status();
    if (!fs::is_directory(status) || !fs::is_directory(fs::symlink_status(to))) fs::remove_all(to);
    if (fs::is_directory(status)) {
      fs::create_directory(to);
      copyContents(entry, to);
    } else if (fs::is_symlink(status)) {
      fs::copy_symlink(entry, to);
    } else if (fs::is_regular_file(status)) {
      size += entry.file_size();
      if (size > sizeLimit) throw FileError(fmt::format("it is larger than the limit of {} MB", sizeLimit / kMegabyte));
      fs::copy_file(entry, to);
      fs::permissions(to, (status.permissions() & fs::perms::all) | fs::perms::owner_read | fs::perms::owner_write);
      // `make` must not take a stale object file for a fresh one because it was copied last.
      if (!isOverlay) fs::last_write_time(to, std::min(entry.last_write_time(), newest));
    }
  }
};

}  // namespace

TemporaryFolder::TemporaryFolder() : TemporaryFolder(fs::absolute(fs::temp_directory_path())) {
  fs::permissions(path_, fs::perms::owner_all | fs::perms::group_exec | fs::perms::others_exec);
}

void TemporaryFolder::create(const std::string& parent) {
  path_ = parent + "/dj-grade-XXXXXX";
  checked(mkdtemp(path_.data()) != nullptr ? 0 : -1, fmt::format("cannot make a folder in {}", parent).c_str());
}

void TemporaryFolder::renew() {
  try {
    if (fs::is_directory(fs::symlink_status(path_)) && lchown(path_.c_str(), geteuid(), getegid()) == 0) {
      fs::permissions(path_, fs::perms::owner_all);
      for (const fs::directory_entry& entry : fs::directory_iterator(path_)) fs::remove_all(entry);
      return;
    }
  } catch (const fs::filesystem_error&) {
    // Something in it is locked, so it takes the slow way.
  }
  remove();
  create(fs::path(path_).parent_path());
}

void TemporaryFolder::remove() const {
  std::error_code error;
  fs::remove_all(path_, error);
  if (!error) return;
  unlock(path_);
  fs::remove_all(path_, error);
}

void copySubmission(const std::string& from, const std::string& to, std::uint64_t sizeLimit) {
  Copier{.sizeLimit = sizeLimit}.copyContents(from, to);
}

void copyOverlay(const std::string& from, const std::string& to) { Copier{.isOverlay = true}.copyContents(from, to); }

// The folder itself comes last: until then, the user cannot get into it to swap a file for a link.
void handOver(const std::string& folder, const std::optional<User>& user) {
  if (!user) return;
  const auto give = [&](const fs::path& path) {
    checked(lchown(path.c_str(), user->id, user->group), "cannot change the owner of a file");
  };
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) give(entry.path());
  give(folder);
}

std::string readUntrustedFile(const std::string& folder, const std::string& name, std::uint64_t sizeLimit) {
  std::error_code error;
  const fs::path path = fs::path(folder) / name;
  if (!fs::exists(fs::symlink_status(path, error))) throw FileError(fmt::format("there is no {}", printable(name)));
  const bool isPlain = fs::canonical(path, error) == (fs::canonical(folder, error) / name).lexically_normal() &&
                       fs::is_regular_file(path, error) && fs::hard_link_count(path, error) == 1;
  if (!isPlain) throw FileError(fmt::format("{} is not a plain file", printable(name)));
  return readFile(path, sizeLimit);
}

}  // namespace djc
