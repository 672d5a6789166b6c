// Picks our family tree out of the host's list of all processes.
#include "platform/process/descendants.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <optional>

#include "platform/process/posix.h"
#include "platform/process/stop.h"

namespace djc {
namespace {

// A process that we may not signal, or one stuck in the kernel, must not hold up the whole class.
constexpr double kPatienceSeconds = 10;

bool hasChildren() {
  siginfo_t ignored{};
  return waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

// The members of `group` count as our children.
std::vector<host::Process> listDescendants(const std::vector<pid_t>& spared, std::optional<pid_t> group = {}) {
  const pid_t self = getpid();
  std::map<pid_t, std::vector<host::Process>> childrenOf;
  for (const host::Process& process : host::listProcesses()) {
    if (std::ranges::count(spared, process.id) > 0) continue;
    childrenOf[process.group == group ? self : process.parent].push_back(process);
  }
  std::vector<host::Process> found = std::move(childrenOf[self]);
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const host::Process& child : childrenOf[found[next].id]) found.push_back(child);
  }
  return found;
}

}  // namespace

void adoptOrphans() {
  host::adoptOrphans();
  holdChildSignals();
}

std::vector<host::Process> listFamily(pid_t child) { return listDescendants({}, child); }

// The group is only frozen at first, since on some hosts a process's children are lost to us once it is dead.
void killFamily(pid_t child) {
  kill(-child, SIGSTOP);
  try {
    killDescendants();
  } catch (const std::exception&) {
    kill(-child, SIGKILL);
    throw;
  }
  kill(-child, SIGKILL);
}

void killDescendants(const std::vector<pid_t>& spared) {
  const Clock::time_point giveUp = secondsFromNow(kPatienceSeconds);
  while (hasChildren() && Clock::now() < giveUp) {
    const std::vector<host::Process> descendants = listDescendants(spared);
    if (descendants.empty() && !spared.empty()) return;
    for (const host::Process& descendant : descendants) {
      // A whole group dies at once, so none of it can fork its way out. A child's groups are all in sessions of its
      // own.
      if (descendant.group > 1 && descendant.group != getpgrp()) kill(-descendant.group, SIGKILL);
      kill(descendant.id, SIGKILL);
    }
    for (const host::Process& descendant : descendants) waitpid(descendant.id, nullptr, WNOHANG);
  }
}

}  // namespace djc
