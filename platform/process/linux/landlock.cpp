// Confinement by Landlock (landlock(7)), for where namespaces are forbidden, as in Docker and on Ubuntu 24.04. The
// process stays in our file system, and the kernel checks each file that it opens against a list of what is allowed.
//
// Landlock does not guard a file's permissions and times, nor other processes' priorities and limits, so the calls that
// change those are stopped by a filter.
#include "platform/process/host.h"

#ifdef DJC_LINUX_HOST

#include <fcntl.h>
#include <linux/fs.h>
#include <linux/landlock.h>
#include <linux/sockios.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>

#include "platform/process/linux/call_filter.h"
#include "platform/process/linux/confined.h"
#include "platform/process/posix.h"

namespace djc::host {
namespace {

// What the kernel has gained since the oldest headers that we build with.
constexpr int kVersionThatGuardsTruncation = 3;  // Linux 6.2.
constexpr int kVersionThatGuardsSignals = 6;     // Linux 6.12.
constexpr std::uint64_t kTruncate = 1U << 14U;
constexpr std::uint64_t kEveryRight = 2 * kTruncate - 1;
constexpr std::uint64_t kSignalScope = 2;
constexpr std::uint32_t kFchmodat2 = 452;
constexpr std::uint32_t kSetxattrat = 463;
constexpr std::uint32_t kRemovexattrat = 466;
constexpr std::uint32_t kFileSetattr = 469;

struct Guarded {
  std::uint64_t fileRights = kEveryRight;
  std::uint64_t networkRights = 0;
  std::uint64_t scopes = 0;
};

constexpr std::uint64_t kReadFile = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;

void allow(const Descriptor& rules, const std::string& path, std::uint64_t rights) {
  const Descriptor place(open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!place.isOpen()) return;  // What we cannot reach, the child need not.
  const landlock_path_beneath_attr rule{rights, place.number()};
  checked(syscall(SYS_landlock_add_rule, rules.number(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0), "cannot allow", path);
}

void allowReading(const Descriptor& rules, const std::string& path) {
  allow(rules, path, kReadFile | (std::filesystem::is_directory(path) ? LANDLOCK_ACCESS_FS_READ_DIR : 0));
}

// A refusal would break `touch` and `cp -p` even in the process's own folder.
void ignoreChangesToFiles(CallFilter& filter, bool isBuild) {
  filter.ignore({SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, kSetxattrat});
  filter.ignore({SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, kRemovexattrat});
  filter.ignore({SYS_fchown, SYS_fchownat, kFileSetattr});
  for (const std::uint32_t request : {FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR}) filter.refuseIf({1, request}, {SYS_ioctl});
  // No build can do without chmod and touch, and a filter cannot see which file they are for.
  if (!isBuild) filter.ignore({SYS_fchmod, SYS_fchmodat, kFchmodat2, SYS_utimensat});
#ifdef SYS_chmod  // The older forms of the same calls, which arm64 never had.
  filter.ignore({SYS_chown, SYS_lchown});
  if (!isBuild) filter.ignore({SYS_chmod, SYS_utime, SYS_utimes, SYS_futimesat});
#endif
}

// To these calls, process 0 is the caller.
void refuseChangesToProcesses(CallFilter& filter) {
  filter.refuse({SYS_setpriority, SYS_ioprio_set});
  filter.refuseIf({.index = 0, .value = 0, .isEqual = false},
                  {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setattr});
}

// A filter cannot tell whose process an id names, so only the command's first process can be sent a signal.
void refuseSignals(CallFilter& filter) {
  filter.refuseIf({.index = 0, .value = static_cast<std::uint32_t>(getpid()), .isEqual = false},
                  {SYS_kill, SYS_tkill, SYS_tgkill});
  filter.refuse({SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_pidfd_send_signal});
  // These have the kernel send a signal when a descriptor is ready.
  for (const std::uint32_t request : {F_SETOWN, F_SETOWN_EX}) filter.refuseIf({1, request}, {SYS_fcntl});
  for (const std::uint32_t request : {FIOSETOWN, SIOCSPGRP}) filter.refuseIf({1, request}, {SYS_ioctl});
}

}  // namespace

void enterLandlock(const View& view, const Invocation& invocation, CallFilter& filter) {
  const int version =
      checked(syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION), "cannot use it");
  if (version < kVersionThatGuardsTruncation) throw std::runtime_error("it needs Linux 6.2 or later");
  const Guarded guarded{.scopes = version >= kVersionThatGuardsSignals ? kSignalScope : 0};
  const Descriptor rules(checked(syscall(SYS_landlock_create_ruleset, &guarded, sizeof guarded, 0), "cannot use it"));

  for (const std::string& path : view.wholeTrees) allowReading(rules, path);
  allowReading(rules, "/proc");  // Java and the sanitisers need it. Landlock keeps other processes' files shut.
  allowReading(rules, invocation.home);
  allow(rules, invocation.folder, kEveryRight);
  for (const char* device : kHarmlessDevices) {
    allow(rules, device, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
  }
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot give up privileges");
  checked(syscall(SYS_landlock_restrict_self, rules.number(), 0), "cannot use it");

  ignoreChangesToFiles(filter, invocation.home == invocation.folder);
  refuseChangesToProcesses(filter);
  if (version < kVersionThatGuardsSignals) refuseSignals(filter);
}

}  // namespace djc::host

#endif
