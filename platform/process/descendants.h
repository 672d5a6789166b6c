// The processes that descend from this one, however they have tried to get away.
//
// A process that loses its parent is handed to its nearest ancestor that is a "subreaper" (prctl(2)). So once this
// process is one, neither setsid nor a double fork takes anything out of its family tree.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace djc {

struct Descendant {
  pid_t id = 0;
  pid_t parent = 0;
  pid_t group = 0;
  std::uint64_t residentBytes = 0;
};

// Makes this process a subreaper. It also blocks SIGCHLD, which can then be waited for with no race.
void adoptOrphans();

// Those that are not in the subtree of a process in `spared`.
std::vector<Descendant> listDescendants(const std::vector<pid_t>& spared = {});

// Returns when they are all gone and reaped.
void killDescendants(const std::vector<pid_t>& spared = {});

// Throws std::system_error if `result` is that of a failed system call.
int checked(int result, const char* action);

}  // namespace djc
