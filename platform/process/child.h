// Runs somebody else's command within limits, and leaves nothing of it running.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platform/process/stop.h"
#include "platform/process/view.h"

namespace djc {

constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20U;

struct User {
  std::uint32_t id = 0;
  std::uint32_t group = 0;
};

// What a child is kept from. confinement.h finds the best that the machine offers.
struct Confinement {
  enum class Method : std::uint8_t { None, Namespaces, Landlock };
  Method method = Method::None;
  std::optional<User> user;  // If not ourselves.
  View view;                 // What it may read, unless the method is None.

  bool isAny() const { return method != Method::None || user; }
};

// Memory and processes are totals over all that the child starts.
struct Limits {
  double seconds = 10;
  std::uint64_t memoryMegabytes = 2048;
  std::uint64_t fileMegabytes = 64;
  std::uint64_t outputMegabytes = 16;
  std::size_t processes = 128;
  Confinement confinement;
};

struct Invocation {
  std::string program;                   // A path, or a name to look for on PATH.
  std::vector<std::string> words;        // Its arguments, beginning with the name that it is told it has.
  std::string folder;                    // Where it starts. If it is confined, it can write nowhere else.
  std::string home;                      // Where its owner's files are. It can read them even if it is confined.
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

  bool succeeded() const { return end == End::Exited && status == 0; }
};

// The calling process must have no other child. Throws std::runtime_error if the failure is ours and not the child's.
ChildResult runChild(const Invocation& invocation, const Limits& limits, const Stop& stop);

}  // namespace djc
