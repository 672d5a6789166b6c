// Runs somebody else's command within limits, and leaves nothing of it running.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platform/process/stop.h"

namespace djc {

constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20U;

struct User {
  uid_t id = 0;
  gid_t group = 0;
};

// From /etc/passwd. Throws UsageError, also when we have no right to become that user.
User findUser(const std::string& name);

// Memory and processes are totals over all that the child starts.
struct Limits {
  double seconds = 10;
  std::uint64_t memoryMegabytes = 2048;
  std::uint64_t fileMegabytes = 64;
  std::uint64_t outputMegabytes = 16;
  std::size_t processes = 128;
  std::optional<User> user;
};

struct Invocation {
  std::vector<std::string> words;
  std::string folder;
  std::vector<std::string> environment;  // Beside the few variables that are passed on.
};

struct ChildResult {
  enum class End : std::uint8_t { Exited, Crashed, NotStarted, OverLimit, Stopped };
  End end = End::Exited;
  int status = 0;
  bool timedOut = false;
  std::string account;  // How it ended, to follow "it": "exits with status 1".
  std::string out;
  std::string err;
};

// The calling process must have called adoptOrphans, and must have no other child.
ChildResult runChild(const Invocation& invocation, const Limits& limits, const Stop& stop);

}  // namespace djc
