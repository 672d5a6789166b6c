// The host's services on Linux. Processes are listed from /proc/N/stat, as described in proc(5).
//
// A process that loses its parent is handed to its nearest ancestor that is a "subreaper" (prctl(2)). So once we are
// one, neither setsid nor a double fork takes anything out of our family tree.
#include "platform/process/host.h"

#ifdef DJC_LINUX_HOST

#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <filesystem>
#include <optional>

#include "platform/files.h"
#include "platform/process/linux/confined.h"
#include "platform/process/posix.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::host {
namespace {

std::optional<Process> readProcess(const std::filesystem::path& folder) {
  constexpr std::size_t kParent = 1;
  constexpr std::size_t kGroup = 2;
  constexpr std::size_t kResidentPages = 21;
  const std::optional<pid_t> id = toNumber<pid_t>(folder.filename().native());
  if (!id) return std::nullopt;
  try {
    // The process's name, in parentheses, may hold anything, so the fields are counted from its end.
    const std::string text = readFile(folder / "stat", BUFSIZ);
    const std::vector<std::string_view> fields = splitWords(std::string_view(text).substr(text.rfind(')') + 1));
    if (fields.size() <= kResidentPages) return std::nullopt;
    return Process{*id, toNumber<pid_t>(fields[kParent]).value_or(0), toNumber<pid_t>(fields[kGroup]).value_or(0),
                   toNumber<std::uint64_t>(fields[kResidentPages]).value_or(0) * static_cast<unsigned>(getpagesize())};
  } catch (const FileError&) {
    return std::nullopt;  // It has just ended.
  }
}

}  // namespace

const double kSecondsBetweenLists = 0.025;

std::vector<Process> listProcesses() {
  std::vector<Process> processes;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    if (const std::optional<Process> process = readProcess(entry.path())) processes.push_back(*process);
  }
  return processes;
}

// An emulator may refuse. Then, as on macOS, a child's process group still holds all that did not set out to leave it.
void adoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

void followParent() { prctl(PR_SET_PDEATHSIG, SIGTERM); }

std::size_t countProcessors() {
  cpu_set_t processors;
  return sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
}

// fork would copy our page tables only to throw them away, at a third of the cost of grading a case. posix_spawn cannot
// set limits or a user.
pid_t startProcess(const Confinement& confinement, const Invocation& invocation, int complaints,
                   const std::function<void()>& body) {
  if (confinement.method != Confinement::Method::None) return startConfined(confinement, invocation, complaints, body);
  const pid_t child = vfork();
  if (child == 0) {
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    body();
  }
  return checked(child, "cannot start a process");
}

void closeFrom(int first) { closefrom(first); }

}  // namespace djc::host

#endif
