// Makes, fills and removes working folders without trusting what is in them.
#include "platform/process/folders.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "platform/files.h"
#include "platform/process/posix.h"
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

// Only a trial tells, since the system call that reports `noexec` is not the same everywhere.
bool letsProgramsRun(const std::string& parent) {
  const TemporaryFolder folder(parent);
  const std::string program = folder.path() + "/program";
  const Descriptor file(checked(open(program.c_str(), O_CREAT | O_WRONLY, S_IRWXU), "cannot write in", parent));
  return access(program.c_str(), X_OK) == 0;
}

}  // namespace

TemporaryFolder::TemporaryFolder() : TemporaryFolder(temporaryFolder()) { letOthersThrough(); }

void TemporaryFolder::letOthersThrough() const {
  fs::permissions(path_, fs::perms::owner_all | fs::perms::group_exec | fs::perms::others_exec);
}

void TemporaryFolder::create(const std::string& parent) {
  path_ = parent + "/dj-grade-XXXXXX";
  checked(mkdtemp(path_.data()) != nullptr ? 0 : -1, "cannot make a folder in", parent);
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

void TemporaryFolder::replace() const {
  remove();
  checked(mkdir(path_.c_str(), S_IRWXU), "cannot make the folder", path_);
}

void TemporaryFolder::remove() const {
  std::error_code error;
  fs::remove_all(path_, error);
  if (!error) return;
  unlock(path_);
  fs::remove_all(path_, error);
}

std::string temporaryFolder() {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error);
  if (error) throw FileError(fmt::format("cannot use the temporary folder: {}; check TMPDIR", error.message()));
  return fs::canonical(folder);
}

std::string temporaryFolderForPrograms() {
  std::string usual = temporaryFolder();
  if (letsProgramsRun(usual)) return usual;
  if (access("/var/tmp", W_OK) == 0 && letsProgramsRun("/var/tmp")) return fs::canonical("/var/tmp");
  throw FileError(fmt::format(
      "programs cannot run in {}, which is mounted noexec; set TMPDIR to a folder where they can", printable(usual)));
}

std::string firstBytesOf(const std::string& path, std::size_t count) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return "";
  std::string bytes(count, '\0');
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(read(file.number(), bytes.data(), count), 0)));
  return bytes;
}

bool isMachineCode(const std::string& path) {
  constexpr std::array<std::string_view, 6> kSignatures = {
      "\177ELF",           // Linux.
      "\xCF\xFA\xED\xFE",  // macOS.
      "\xCA\xFE\xBA\xBE",  // macOS for several processors, and a Java class.
      "MZ\x90",            // A program for Windows.
      "\x64\x86",          // An object file for Windows.
      "!<arch>",           // A static library.
  };
  const std::string start = firstBytesOf(path, 8);
  return std::ranges::any_of(kSignatures, [&](std::string_view signature) { return start.starts_with(signature); });
}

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
