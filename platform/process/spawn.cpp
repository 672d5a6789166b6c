// All that the new process needs is made beforehand, since it may only be borrowing our memory until it calls exec.
#include "platform/process/spawn.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <grp.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <tuple>

#include "platform/process/host.h"

// POSIX leaves it to each program to declare this.
extern char** environ;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

namespace djc {
namespace {

constexpr rlim_t kProcessesOfUser = 2048;
constexpr int kComplaints = STDERR_FILENO + 1;

constexpr std::array kVariablesPassedOn = {"PATH",      "LANG",      "LC_ALL",    "LD_LIBRARY_PATH",
                                           "JAVA_HOME", "CLASSPATH", "PYTHONPATH"};

std::vector<std::string> environmentOf(const Invocation& invocation, const Limits& limits) {
  std::vector<std::string> environment = invocation.environment;
  for (const char* name : kVariablesPassedOn) {
    if (const char* value = std::getenv(name)) environment.push_back(fmt::format("{}={}", name, value));
  }
  const char* home = std::getenv("HOME");
  environment.push_back("HOME=" + (home != nullptr && !limits.confinement.isAny() ? home : invocation.folder));
  environment.push_back("TMPDIR=" + invocation.folder);
  // What make and the shell say is read afterwards, so it must be in English. To them, this outranks even LC_ALL.
  environment.emplace_back("LANGUAGE=C");
  // Left alone, a sanitiser turns a crash, or a mere leak, into an exit status that would pass for a rejection.
  environment.emplace_back("ASAN_OPTIONS=abort_on_error=1:detect_leaks=0");
  environment.emplace_back("UBSAN_OPTIONS=abort_on_error=1");
  return environment;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

void lowerLimit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  checked(setrlimit(resource, &limit), "cannot set a limit");
}

void become(const User& user) {
  lowerLimit(RLIMIT_NPROC, kProcessesOfUser);
  checked(setgroups(0, nullptr), "cannot change to another user");
  checked(setgid(user.group), "cannot change to another user");
  checked(setuid(user.id), "cannot change to another user");
}

void prepare(const Invocation& invocation, const Limits& limits) {
  checked(setsid(), "cannot start a session");
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_FSIZE, limits.fileMegabytes * kMegabyte);
  if (limits.confinement.user) become(*limits.confinement.user);
  checked(chdir(invocation.folder.c_str()), "cannot enter", invocation.folder);
  checked(dup2(open("/dev/null", O_RDONLY), STDIN_FILENO), "cannot open /dev/null");
  host::closeFrom(kComplaints + 1);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

// Whether exec failed because of what the child's owner gave us, and not for want of memory or of a tool.
bool isOwnersFault(int error, const Invocation& invocation) {
  const bool isBadFile = error == ENOENT || error == EACCES || error == ENOEXEC || error == ELOOP || error == ENOTDIR;
  return isBadFile && invocation.program.starts_with(invocation.home + "/");
}

struct Outputs {
  int out = 0;
  int err = 0;
  int complaints = 0;  // For why we failed to start it. A successful exec closes this one.
};

[[noreturn]] void execute(const Invocation& invocation, const Limits& limits, Outputs outputs, char** words) {
  dup2(outputs.out, STDOUT_FILENO);
  dup2(outputs.err, STDERR_FILENO);
  dup2(outputs.complaints, kComplaints);
  fcntl(kComplaints, F_SETFD, FD_CLOEXEC);
  try {
    prepare(invocation, limits);
    execvp(invocation.program.c_str(), words);
    if (!isOwnersFault(errno, invocation)) checked(-1, "cannot start", invocation.program);
    const char* reason = std::strerror(errno);
    writeAll(STDERR_FILENO, fmt::format("{}: {}\n", words[0], reason));
  } catch (const std::exception& error) {
    writeAll(kComplaints, error.what());
  }
  _exit(kNotFoundStatus);
}

// Lends our own `environ` to the child. POSIX has no exec that both searches PATH and takes an environment.
class EnvironmentOnLoan {
 public:
  explicit EnvironmentOnLoan(char** environment) { environ = environment; }
  ~EnvironmentOnLoan() { environ = ours_; }
  EnvironmentOnLoan(const EnvironmentOnLoan&) = delete;
  EnvironmentOnLoan& operator=(const EnvironmentOnLoan&) = delete;

 private:
  char** ours_ = environ;
};

}  // namespace

pid_t spawn(const Invocation& invocation, const Limits& limits, const Pipe& out, const Pipe& err) {
  std::vector<std::string> words = invocation.words;
  std::vector<std::string> environment = environmentOf(invocation, limits);
  std::vector<char*> wordPointers = pointersTo(words);
  std::vector<char*> environmentPointers = pointersTo(environment);
  // To open /dev/stderr is to open the pipe anew, which only its owner may do.
  if (const std::optional<User>& user = limits.confinement.user) {
    for (const Pipe* pipe : {&out, &err}) std::ignore = fchown(pipe->writer(), user->id, user->group);
  }
  const EnvironmentOnLoan loan(environmentPointers.data());
  Pipe complaints;
  const pid_t child = host::startProcess(limits.confinement, invocation, complaints.writer(), [&] {
    execute(invocation, limits, {out.writer(), err.writer(), complaints.writer()}, wordPointers.data());
  });
  const std::string complaint = complaints.readToEnd();
  if (complaint.empty()) return child;
  waitpid(child, nullptr, 0);
  throw std::runtime_error(complaint);
}

}  // namespace djc
