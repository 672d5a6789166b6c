// Finds descendants by reading /proc/N/stat, as described in proc(5).
#include "platform/process/descendants.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <map>

#include "platform/files.h"
#include "platform/process/stop.h"
#include "support/numbers.h"
#include "support/words.h"

namespace djc {
namespace {

// A process that we may not signal, or one stuck in the kernel, must not hold up the whole class.
constexpr double kPatienceSeconds = 10;

std::optional<Descendant> readProcess(const std::filesystem::path& folder) {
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
    return Descendant{
        *id, toNumber<pid_t>(fields[kParent]).value_or(0), toNumber<pid_t>(fields[kGroup]).value_or(0),
        toNumber<std::uint64_t>(fields[kResidentPages]).value_or(0) * static_cast<unsigned>(getpagesize())};
  } catch (const FileError&) {
    return std::nullopt;  // It has just ended.
  }
}

bool hasChildren() {
  siginfo_t ignored{};
  return waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

}  // namespace

int checked(int result, const char* action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return result;
}

void adoptOrphans() {
  checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot keep track of child processes");
  std::signal(SIGCHLD, SIG_DFL);  // If our caller ignores it, exit statuses would be thrown away.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
}

std::vector<Descendant> listDescendants(const std::vector<pid_t>& spared) {
  std::map<pid_t, std::vector<Descendant>> childrenOf;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::optional<Descendant> process = readProcess(entry.path());
    if (process && std::ranges::count(spared, process->id) == 0) childrenOf[process->parent].push_back(*process);
  }
  std::vector<Descendant> found = std::move(childrenOf[getpid()]);
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Descendant& child : childrenOf[found[next].id]) found.push_back(child);
  }
  return found;
}

void killDescendants(const std::vector<pid_t>& spared) {
  const Clock::time_point giveUp = secondsFromNow(kPatienceSeconds);
  while (hasChildren() && Clock::now() < giveUp) {
    const std::vector<Descendant> descendants = listDescendants(spared);
    if (descendants.empty() && !spared.empty()) return;
    for (const Descendant& descendant : descendants) {
      // A whole group dies at once, so none of it can fork its way out. A child's groups are all in sessions of its
      // own.
      if (descendant.group > 1 && descendant.group != getpgrp()) kill(-descendant.group, SIGKILL);
      kill(descendant.id, SIGKILL);
    }
    for (const Descendant& descendant : descendants) waitpid(descendant.id, nullptr, WNOHANG);
  }
}

}  // namespace djc
