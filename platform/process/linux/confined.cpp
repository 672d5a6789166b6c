// A confined process is shut in by two walls. Namespaces, or failing those Landlock, keep it from other people's files
// and processes. A filter on system calls keeps it from the network, and from the kernel's own places to leave a note.
#include "platform/process/host.h"

#ifdef DJC_LINUX_HOST

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "platform/process/linux/call_filter.h"
#include "platform/process/linux/confined.h"
#include "platform/process/posix.h"

namespace djc::host {
namespace {

// No socket of any family: TCP, UDP, Unix or other. A connected pair is only a pipe, and Python and Java use it. But
// one of a pair for datagrams could send to any address.
void refuseNetwork(CallFilter& filter) {
  constexpr std::uint32_t kSocketType = 0xF;  // The other bits of that argument are flags.
  filter.refuse({SYS_socket, SYS_connect, SYS_bind});
  filter.refuseIf({.index = 1, .value = SOCK_STREAM, .isEqual = false, .mask = kSocketType}, {SYS_socketpair});
  filter.refuse({SYS_io_uring_setup});  // It makes system calls that the filter would not see.
}

// Keys, message queues, shared memory and semaphores outlive their maker, and belong to no folder.
void refuseNotes(CallFilter& filter) {
  filter.refuse({SYS_add_key, SYS_keyctl, SYS_request_key});
  filter.refuse({SYS_mq_open, SYS_mq_unlink, SYS_msgget, SYS_msgctl, SYS_msgrcv, SYS_msgsnd});
  filter.refuse({SYS_shmget, SYS_shmctl, SYS_shmat});
  filter.refuse({SYS_semget, SYS_semctl, SYS_semop, SYS_semtimedop});
}

void dropCapabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  checked(syscall(SYS_capset, &header, none.data()), "cannot give up privileges");
}

// The first process of a namespace is deaf to most signals, even to the one that abort() sends, so the command cannot
// be that process. We stay as it, and return only in a child. When we exit, the kernel kills all that is left.
void leaveFirstProcessBehind() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Our memory is a copy of the grader's, with all the answers in it. This also hides us in /proc.
  checked(prctl(PR_SET_DUMPABLE, 0), "cannot hide a process");
  const pid_t command = checked(fork(), "cannot start a process");
  if (command == 0) return;
  closeFrom(0);
  int status = 0;
  while (wait(&status) != command) {
  }
  _exit(shellStatus(status));
}

}  // namespace

pid_t startConfined(const Confinement& confinement, const Invocation& invocation, int complaints,
                    const std::function<void()>& body) {
  const bool usesNamespaces = confinement.method == Confinement::Method::Namespaces;
  const uid_t user = geteuid();
  const gid_t group = getegid();
  if (!usesNamespaces) serveNamelessFiles();
  const pid_t child = usesNamespaces ? forkIntoNamespaces(confinement) : checked(fork(), "cannot start a process");
  if (child != 0) return child;
  try {
    CallFilter filter;
    if (usesNamespaces) {
      if (!confinement.user) keepIdentity({user, group});
      enterNewRoot(confinement.view, invocation);
      leaveFirstProcessBehind();
    } else {
      enterLandlock(confinement.view, invocation, filter);
    }
    refuseNetwork(filter);
    refuseNotes(filter);
    filter.install();
    if (!confinement.user) dropCapabilities();  // Changing to another user drops them too, but needs them first.
  } catch (const std::exception& error) {
    writeAll(complaints, error.what());
    _exit(EXIT_FAILURE);
  }
  body();
  _exit(EXIT_FAILURE);
}

}  // namespace djc::host

#endif
