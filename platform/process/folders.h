// The folders that other people's commands run in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "platform/process/child.h"

namespace djc {

// A new folder with a name that cannot be guessed. It is removed with all that it holds, even if that was made
// unreadable. Throws std::system_error.
class TemporaryFolder {
 public:
  // In the system's temporary folder, and open as `letOthersThrough` leaves it.
  TemporaryFolder();
  explicit TemporaryFolder(const std::string& parent) { create(parent); }
  ~TemporaryFolder() { remove(); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

  // Makes it as new: empty, private and ours. On some disks, removing a folder takes longer than grading a case.
  void renew();
  // The same, but its path never changes, and not even its times are kept.
  void replace() const;
  // Other users can then pass through it, but cannot list it.
  void letOthersThrough() const;

 private:
  void create(const std::string& parent);
  void remove() const;

  std::string path_;
};

// The system's temporary folder, by a path that leads through no link.
std::string temporaryFolder();
// That folder, or /var/tmp if only that one lets programs run. Throws FileError if neither does.
std::string temporaryFolderForPrograms();

// The first few bytes of a plain file, and nothing for anything else.
std::string firstBytesOf(const std::string& path, std::size_t count);

// Whether the file is a program, an object file or a library, for any system.
bool isMachineCode(const std::string& path);

// Makes a user the owner of a folder and all that it holds.
void handOver(const std::string& folder, const std::optional<User>& user);

// A file that somebody else made in their folder. It must be a plain file: a link could lead to the expected results,
// and a pipe would never end. Throws FileError.
std::string readUntrustedFile(const std::string& folder, const std::string& name, std::uint64_t sizeLimit);

}  // namespace djc
