// The child gets a session of its own, two pipes and a bare environment. One loop then waits for its output and its
// exit, and looks at the clock and at the size of its family every few hundredths of a second.
//
// Memory is measured, and not capped with setrlimit. A cap on address space stops Java and the sanitisers from
// starting at all, and a compiler that exits when malloc fails would seem to have rejected the program.
#include "platform/process/child.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <grp.h>
#include <poll.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <memory>

#include "driver/options.h"
#include "platform/descriptor.h"
#include "platform/process/descendants.h"
#include "support/diagnostics.h"

namespace djc {
namespace {

using End = ChildResult::End;

constexpr int kTickMilliseconds = 25;
constexpr int kCannotExecute = 126;
constexpr int kNotFound = 127;
constexpr int kSignalBase = 128;  // A shell exits with this plus the signal that killed its command.
constexpr rlim_t kProcessesOfUser = 2048;

constexpr std::array kVariablesPassedOn = {"PATH",      "LANG",      "LC_ALL",    "LD_LIBRARY_PATH",
                                           "JAVA_HOME", "CLASSPATH", "PYTHONPATH"};

std::vector<std::string> environmentOf(const Invocation& invocation, const Limits& limits) {
  std::vector<std::string> environment = invocation.environment;
  for (const char* name : kVariablesPassedOn) {
    if (const char* value = std::getenv(name)) environment.push_back(fmt::format("{}={}", name, value));
  }
  const char* home = std::getenv("HOME");
  environment.push_back("HOME=" + (home != nullptr && !limits.user ? home : invocation.folder));
  environment.push_back("TMPDIR=" + invocation.folder);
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

bool lowerLimit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  return setrlimit(resource, &limit) == 0;
}

bool become(const User& user) {
  return lowerLimit(RLIMIT_NPROC, kProcessesOfUser) && setgroups(0, nullptr) == 0 && setgid(user.group) == 0 &&
         setuid(user.id) == 0;
}

// Runs in the new process, and returns only if it fails.
void execute(const Invocation& invocation, const Limits& limits, int out, int err, char** words, char** environment) {
  const bool isReady = setsid() >= 0 && dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0 &&
                       dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 && chdir(invocation.folder.c_str()) == 0 &&
                       lowerLimit(RLIMIT_CORE, 0) && lowerLimit(RLIMIT_FSIZE, limits.fileMegabytes * kMegabyte) &&
                       prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && (!limits.user || become(*limits.user));
  if (!isReady) return;
  closefrom(STDERR_FILENO + 1);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execvpe(words[0], words, environment);
}

// fork would copy our page tables only to throw them away, at a third of the cost of grading a case. posix_spawn cannot
// set limits or a user. After vfork the child borrows our memory, so it makes nothing but system calls.
pid_t spawn(const Invocation& invocation, const Limits& limits, int out, int err, char** words, char** environment) {
  const pid_t child = vfork();
  if (child != 0) return checked(child, "cannot start a process");
  execute(invocation, limits, out, err, words, environment);
  for (const char* part : std::initializer_list<const char*>{words[0], ": ", strerrordesc_np(errno), "\n"}) {
    if (write(STDERR_FILENO, part, std::strlen(part)) < 0) break;
  }
  _exit(kNotFound);
}

struct Pipe {
  Pipe() : Pipe(open()) {}
  Descriptor reader;
  Descriptor writer;

 private:
  explicit Pipe(std::array<int, 2> ends) : reader(ends[0]), writer(ends[1]) {}

  static std::array<int, 2> open() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return ends;
  }
};

int openExitSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  return checked(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "cannot wait for a child process");
}

// Gives false if there was nothing to read.
bool readSome(int descriptor, std::string& text) {
  std::array<char, std::size_t{64} * 1024> buffer;
  const ssize_t count = read(descriptor, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

// We keep the writing ends open too, so that the pipes never report their end and only the child's exit counts.
class Watch {
 public:
  Watch(const Limits& limits, const Stop& stop) : limits_(limits), stop_(stop) {}

  ChildResult run(const Invocation& invocation) {
    start(invocation);
    while (result_.account.empty()) {
      std::array<pollfd, 3> sources = {
          {{out_.reader.number(), POLLIN}, {err_.reader.number(), POLLIN}, {exits_.number(), POLLIN}}};
      poll(sources.data(), sources.size(), kTickMilliseconds);
      readOutput();
      if (!reap()) enforceLimits();
    }
    kill(-child_, SIGKILL);
    killDescendants();
    while (!floods() && readOutput()) {
    }
    if (floods()) finish(End::OverLimit, fmt::format("prints more than the limit of {} MB", limits_.outputMegabytes));
    return std::move(result_);
  }

 private:
  void start(const Invocation& invocation) {
    std::vector<std::string> words = invocation.words;
    std::vector<std::string> environment = environmentOf(invocation, limits_);
    child_ = spawn(invocation, limits_, out_.writer.number(), err_.writer.number(), pointersTo(words).data(),
                   pointersTo(environment).data());
  }

  bool readOutput() {
    const bool readOut = readSome(out_.reader.number(), result_.out);
    return readSome(err_.reader.number(), result_.err) || readOut;
  }

  bool floods() const { return result_.out.size() + result_.err.size() > limits_.outputMegabytes * kMegabyte; }

  // Orphans that have ended are reaped as well, or they would count as processes.
  bool reap() {
    std::string signals;
    readSome(exits_.number(), signals);
    int status = 0;
    pid_t ended = 0;
    do {
      ended = waitpid(-1, &status, WNOHANG);
    } while (ended > 0 && ended != child_);
    if (ended == child_) explain(WIFSIGNALED(status) ? kSignalBase + WTERMSIG(status) : WEXITSTATUS(status));
    return ended == child_;
  }

  void explain(int status) {
    result_.status = status;
    const int signal = status - kSignalBase;
    if (signal == SIGXFSZ) {
      finish(End::OverLimit, fmt::format("writes a file larger than the limit of {} MB", limits_.fileMegabytes));
    } else if (signal > 0 && signal <= SIGRTMAX) {
      finish(End::Crashed, fmt::format("crashes with signal {} ({})", signal, strsignal(signal)));
    } else if (status == kCannotExecute || status == kNotFound) {
      finish(End::NotStarted, fmt::format("cannot be started (status {})", status));
    } else {
      finish(End::Exited, fmt::format("exits with status {}", status));
    }
  }

  void enforceLimits() {
    if (floods() || stop_.requested()) return finish(End::Stopped, "is stopped");
    if (Clock::now() >= timeUp_) {
      result_.timedOut = true;
      return finish(End::OverLimit, fmt::format("is still running after the limit of {} s", limits_.seconds));
    }
    if (Clock::now() < nextCensus_) return;
    const std::vector<Descendant> family = listDescendants();
    nextCensus_ = afterOneTick();
    std::uint64_t bytes = 0;
    for (const Descendant& member : family) bytes += member.residentBytes;
    if (family.size() > limits_.processes) {
      finish(End::OverLimit, fmt::format("starts more than the limit of {} processes", limits_.processes));
    } else if (bytes > limits_.memoryMegabytes * kMegabyte) {
      finish(End::OverLimit, fmt::format("uses more than the limit of {} MB of memory", limits_.memoryMegabytes));
    }
  }

  void finish(End end, std::string account) {
    result_.end = end;
    result_.account = std::move(account);
  }

  static Clock::time_point afterOneTick() { return Clock::now() + std::chrono::milliseconds(kTickMilliseconds); }

  const Limits& limits_;
  const Stop& stop_;
  Pipe out_;
  Pipe err_;
  Descriptor exits_{openExitSignals()};
  pid_t child_ = 0;
  Clock::time_point timeUp_ = secondsFromNow(limits_.seconds);
  Clock::time_point nextCensus_ = afterOneTick();
  ChildResult result_;
};

}  // namespace

// getpwnam would need shared libraries at run time, and our programs are linked statically.
User findUser(const std::string& name) {
  if (geteuid() != 0) throw UsageError("--user needs dj-grade to be run as root");
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen("/etc/passwd", "re"), std::fclose);
  while (const passwd* entry = file ? fgetpwent(file.get()) : nullptr) {
    if (entry->pw_name == name) return {entry->pw_uid, entry->pw_gid};
  }
  throw UsageError(fmt::format("there is no user {} in /etc/passwd", quote(name)));
}

ChildResult runChild(const Invocation& invocation, const Limits& limits, const Stop& stop) {
  return Watch(limits, stop).run(invocation);
}

}  // namespace djc
