// The folders that other people's commands run in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "platform/process/child.h"

namespace djc {

// A new folder with a name that cannot be guessed. It is removed with all that it holds, even if that was made
// unreadable. Throws std::system_error.
class TemporaryFolder {
 public:
  // In the system's temporary folder. Other users can pass through it but cannot list it.
  TemporaryFolder();
  explicit TemporaryFolder(const std::string& parent) { create(parent); }
  ~TemporaryFolder() { remove(); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

  // Makes it as new: empty, private and ours. On some disks, removing a folder takes longer than grading a case.
  void renew();

 private:
  void create(const std::string& parent);
  void remove() const;

  std::string path_;
};

// Copies the contents of one folder into another, replacing what is in the way and never writing through a link.
// Throws FileError if there are more than `sizeLimit` bytes to copy, and std::system_error if copying fails.
void copySubmission(const std::string& from, const std::string& to, std::uint64_t sizeLimit);
// Unlike a submission's, the staff's links are followed, and their files are stamped as new so that `make` sees them.
void copyOverlay(const std::string& from, const std::string& to);

// Makes a user the owner of a folder and all that it holds.
void handOver(const std::string& folder, const std::optional<User>& user);

// A file that somebody else made in their folder. It must be a plain file: a link could lead to the expected results,
// and a pipe would never end. Throws FileError.
std::string readUntrustedFile(const std::string& folder, const std::string& name, std::uint64_t sizeLimit);

}  // namespace djc
