// C's tmpfile() ignores TMPDIR, and asks for a nameless file in /tmp. Landlock cannot allow that without opening up
// every other file there. So a filter hands that one system call to a thread of ours, which answers it with a file in
// memory. See seccomp_unotify(2).
#include "platform/process/host.h"

#ifdef DJC_LINUX_HOST

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <cerrno>
#include <latch>
#include <mutex>
#include <thread>

#include "platform/descriptor.h"
#include "platform/process/linux/call_filter.h"
#include "platform/process/linux/confined.h"

namespace djc::host {
namespace {

constexpr std::uint32_t kFlagsArgument = 2;  // Of openat.
// With O_EXCL the file can never be given a name, so it does not matter which folder was asked for.
constexpr std::uint32_t kNameless = O_TMPFILE | O_EXCL;

void answer(int listener, const seccomp_notif& request) {
  const Descriptor file(memfd_create("tmpfile", MFD_CLOEXEC));
  seccomp_notif_addfd gift{.id = request.id,
                           .flags = SECCOMP_ADDFD_FLAG_SEND,
                           .srcfd = static_cast<std::uint32_t>(file.number()),
                           .newfd_flags = static_cast<std::uint32_t>(request.data.args[kFlagsArgument] & O_CLOEXEC)};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift) >= 0) return;
  seccomp_notif_resp refusal{.id = request.id, .error = -EMFILE};
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &refusal);
}

void serve(int listener, std::latch& hasStarted) {
  hasStarted.count_down();
  while (true) {
    seccomp_notif request{};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request) == 0) {
      answer(listener, request);
    } else if (errno != EINTR && errno != ENOENT) {  // ENOENT means that the caller has been killed.
      return;
    }
  }
}

void startServing() {
  CallFilter filter;
  filter.handOverIf({.index = kFlagsArgument, .value = kNameless, .mask = kNameless}, {SYS_openat});
  const std::optional<int> listener = filter.installWithListener();
  if (!listener) return;
  // A thread that is starting may hold a lock, which a process forked just then would never see released.
  static std::latch hasStarted(1);
  std::thread(serve, *listener, std::ref(hasStarted)).detach();
  hasStarted.wait();
}

}  // namespace

void serveNamelessFiles() {
  static std::once_flag once;
  std::call_once(once, startServing);
}

}  // namespace djc::host

#endif
