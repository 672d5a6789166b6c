// Compiles the refusals to a program in classic BPF, which the kernel runs at each system call. BPF has one register,
// and a jump says how many instructions to skip if its test holds, and how many if it does not.
#include "platform/process/host.h"

#ifdef DJC_LINUX_HOST

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <system_error>

#include "platform/process/linux/call_filter.h"
#include "platform/process/posix.h"

namespace djc::host {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t kArchitecture = 0;  // Every call would be refused, so no filter is made.
#endif

constexpr std::uint32_t kFirstX32Call = 0x40000000;

constexpr sock_filter kAllow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
constexpr sock_filter kIgnore = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | 0);
constexpr sock_filter kRefuse = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM);
constexpr sock_filter kHandOver = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF);

sock_filter load(std::size_t offset) { return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset)); }
sock_filter skipIfEqual(std::uint32_t value) { return BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 1, 0); }
sock_filter skipUnlessEqual(std::uint32_t value, std::size_t count = 1) {
  return BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, static_cast<std::uint8_t>(count));
}

sock_filter loadCall() { return load(offsetof(seccomp_data, nr)); }

}  // namespace

// A 32-bit program numbers its calls differently, and would slip past. So all of its calls are refused.
CallFilter::CallFilter()
    : program_{load(offsetof(seccomp_data, arch)),
               skipIfEqual(kArchitecture),
               kRefuse,
               loadCall(),
               BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, kFirstX32Call, 0, 1),
               kRefuse} {}

void CallFilter::refuse(std::initializer_list<std::uint32_t> calls) { add(calls, {kRefuse}); }

void CallFilter::ignore(std::initializer_list<std::uint32_t> calls) { add(calls, {kIgnore}); }

void CallFilter::refuseIf(const Argument& argument, std::initializer_list<std::uint32_t> calls) {
  addIf(argument, calls, kRefuse);
}

void CallFilter::handOverIf(const Argument& argument, std::initializer_list<std::uint32_t> calls) {
  addIf(argument, calls, kHandOver);
}

void CallFilter::addIf(const Argument& argument, std::initializer_list<std::uint32_t> calls, sock_filter action) {
  const sock_filter loadArgument = load(offsetof(seccomp_data, args) + argument.index * sizeof(std::uint64_t));
  const sock_filter mask = BPF_STMT(BPF_ALU | BPF_AND | BPF_K, argument.mask);
  const sock_filter test = argument.isEqual ? skipUnlessEqual(argument.value) : skipIfEqual(argument.value);
  add(calls, {loadArgument, mask, test, action, loadCall()});
}

// If the decision does not return, it must leave the number of the call loaded, for the next test.
void CallFilter::add(std::initializer_list<std::uint32_t> calls, const std::vector<sock_filter>& decision) {
  for (const std::uint32_t call : calls) {
    program_.push_back(skipUnlessEqual(call, decision.size()));
    program_.insert(program_.end(), decision.begin(), decision.end());
  }
}

void CallFilter::install() const { checked(installWith(0), "cannot filter system calls"); }

std::optional<int> CallFilter::installWithListener() const {
  const long listener = installWith(SECCOMP_FILTER_FLAG_NEW_LISTENER);
  return listener >= 0 ? std::optional(static_cast<int>(listener)) : std::nullopt;
}

long CallFilter::installWith(unsigned flags) const {
  if (kArchitecture == 0) throw std::system_error(ENOTSUP, std::generic_category(), "cannot filter system calls");
  std::vector<sock_filter> program = program_;
  program.push_back(kAllow);
  const sock_fprog filter{static_cast<unsigned short>(program.size()), program.data()};
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot give up privileges");
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
}

}  // namespace djc::host

#endif
