// What process control needs and POSIX does not give, or gives badly. It is written twice: linux/host.cpp uses Linux's
// own calls, and portable_host.cpp does as well as it can without them, for macOS. Defining DJC_PORTABLE builds the
// second on Linux too, which is how it is tested.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "platform/process/child.h"

#if defined(__linux__) && !defined(DJC_PORTABLE)
#define DJC_LINUX_HOST
#endif

namespace djc::host {

struct Process {
  pid_t id = 0;
  pid_t parent = 0;
  pid_t group = 0;
  std::uint64_t residentBytes = 0;
};

// Every process on the machine.
std::vector<Process> listProcesses();

// How often it is reasonable to call listProcesses.
extern const double kSecondsBetweenLists;

// From now on, a descendant that loses its parent becomes our child.
void adoptOrphans();

// Asks for SIGTERM when our parent ends.
void followParent();

// The processors on which we may be scheduled.
std::size_t countProcessors();

// Runs `body`, which must end in exec or _exit, in a new process that is confined as `confinement` says. The process
// may borrow our memory until then. If confining it fails, it writes why to the descriptor `complaints` and exits.
pid_t startProcess(const Confinement& confinement, const Invocation& invocation, int complaints,
                   const std::function<void()>& body);

// For a new process: closes the descriptors from `first` on.
void closeFrom(int first);

}  // namespace djc::host
