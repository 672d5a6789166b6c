// One loop waits for the child's output and its exit, and looks at the clock and at the size of its family every few
// hundredths of a second.
//
// Memory is measured, and not capped with setrlimit. A cap on address space stops Java and the sanitisers from
// starting at all, and a compiler that exits when malloc fails would seem to have rejected the program.
#include "platform/process/child.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <stdexcept>

#include "platform/process/descendants.h"
#include "platform/process/spawn.h"

namespace djc {
namespace {

using End = ChildResult::End;

constexpr int kTickMilliseconds = 25;
constexpr int kLastSignal = 64;

// We keep the writing ends open too, so that the pipes never report their end and only the child's exit counts.
class Watch {
 public:
  Watch(const Limits& limits, const Stop& stop) : limits_(limits), stop_(stop) {}

  ChildResult run(const Invocation& invocation) {
    adoptOrphans();
    child_ = spawn(invocation, limits_, out_, err_);
    timeUp_ = secondsFromNow(limits_.seconds);
    nextCensus_ = secondsFromNow(host::kSecondsBetweenLists);
    try {
      while (result_.account.empty()) {
        awaitChildOrInput({out_.reader(), err_.reader()}, kTickMilliseconds);
        readOutput();
        if (!reap()) enforceLimits();
      }
    } catch (const std::exception&) {
      killFamily(child_);
      throw;
    }
    killFamily(child_);
    while (!floods() && readOutput()) {
    }
    if (floods()) finish(End::OverLimit, fmt::format("prints more than the limit of {} MB", limits_.outputMegabytes));
    return std::move(result_);
  }

 private:
  bool readOutput() {
    const bool readOut = out_.readSome(result_.out);
    return err_.readSome(result_.err) || readOut;
  }

  bool floods() const { return result_.out.size() + result_.err.size() > limits_.outputMegabytes * kMegabyte; }

  // Orphans that have ended are reaped as well, or they would count as processes.
  bool reap() {
    int status = 0;
    pid_t ended = 0;
    do {
      ended = waitpid(-1, &status, WNOHANG);
    } while (ended > 0 && ended != child_);
    if (ended == child_) explain(shellStatus(status));
    return ended == child_;
  }

  void explain(int status) {
    result_.status = status;
    const int signal = status - kSignalBase;
    if (signal == SIGXFSZ) {
      refuseBlameForOurFileLimit();
      finish(End::OverLimit, fmt::format("writes a file larger than the limit of {} MB", limits_.fileMegabytes));
    } else if (signal > 0 && signal <= kLastSignal) {
      finish(End::Crashed, fmt::format("crashes with signal {} ({})", signal, strsignal(signal)));
    } else if (status == kCannotExecuteStatus || status == kNotFoundStatus) {
      finish(End::NotStarted, fmt::format("cannot be started (status {})", status));
    } else {
      finish(End::Exited, fmt::format("exits with status {}", status));
    }
  }

  void refuseBlameForOurFileLimit() const {
    rlimit ours{};
    getrlimit(RLIMIT_FSIZE, &ours);
    if (ours.rlim_max >= limits_.fileMegabytes * kMegabyte) return;
    throw std::runtime_error(fmt::format("`ulimit -f` allows files of only {} bytes", ours.rlim_max));
  }

  void enforceLimits() {
    if (floods() || stop_.requested()) return finish(End::Stopped, "is stopped");
    if (Clock::now() >= timeUp_) {
      result_.timedOut = true;
      return finish(End::OverLimit, fmt::format("is still running after the limit of {} s", limits_.seconds));
    }
    if (Clock::now() >= nextCensus_) takeCensus();
  }

  void takeCensus() {
    std::vector<host::Process> family = listFamily(child_);
    nextCensus_ = secondsFromNow(host::kSecondsBetweenLists);
    // The first process of a namespace is a copy of us, and only waits for the command.
    if (limits_.confinement.method == Confinement::Method::Namespaces) {
      std::erase_if(family, [&](const host::Process& member) { return member.id == child_; });
    }
    std::uint64_t bytes = 0;
    for (const host::Process& member : family) bytes += member.residentBytes;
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

  const Limits& limits_;
  const Stop& stop_;
  Pipe out_;
  Pipe err_;
  pid_t child_ = 0;
  Clock::time_point timeUp_;
  Clock::time_point nextCensus_;
  ChildResult result_;
};

}  // namespace

ChildResult runChild(const Invocation& invocation, const Limits& limits, const Stop& stop) {
  return Watch(limits, stop).run(invocation);
}

}  // namespace djc
