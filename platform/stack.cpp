// With glibc, this switches to a stack of our own with the ucontext calls. A thread would cost a tenth of a small
// compile, and setrlimit cannot pass the user's hard limit. Other systems have given up those calls, so there it is a
// thread.
#include "platform/stack.h"

#include <pthread.h>
#include <sys/mman.h>

#include <array>
#include <bit>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>

#if defined(__GLIBC__) && !defined(DJC_PORTABLE)
#include <ucontext.h>
#define DJC_SWITCHES_CONTEXT
#endif

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define DJC_ADDRESS_SANITIZER
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(DJC_ADDRESS_SANITIZER)
#include <sanitizer/asan_interface.h>
#define DJC_TELL_SANITIZER(call) call
constexpr std::size_t kStackMegabytes = 1024;  // AddressSanitizer pads every variable.
#else
#define DJC_TELL_SANITIZER(call)
constexpr std::size_t kStackMegabytes = 64;
#endif

namespace djc {
namespace {

constexpr std::size_t kStackSize = kStackMegabytes << 20U;

struct Job {
  const std::function<int()>& work;
  int result = 0;
  std::exception_ptr exception;

  // An exception cannot leave the stack that it was thrown on, so it is kept for the caller to throw again.
  void run() {
    try {
      result = work();
    } catch (...) {
      exception = std::current_exception();
    }
  }
};

#ifdef DJC_SWITCHES_CONTEXT

// makecontext passes only ints, so the job's address travels in two halves.
using Halves = std::array<unsigned, 2>;

void runJob(unsigned first, unsigned second) {
  const auto address = static_cast<std::uintptr_t>(std::bit_cast<std::uint64_t>(Halves{first, second}));
  Job& job = *std::bit_cast<Job*>(address);
  [[maybe_unused]] const void* oldStack = nullptr;
  [[maybe_unused]] std::size_t oldSize = 0;
  DJC_TELL_SANITIZER(__sanitizer_finish_switch_fiber(nullptr, &oldStack, &oldSize));
  job.run();
  DJC_TELL_SANITIZER(__sanitizer_start_switch_fiber(nullptr, oldStack, oldSize));
}

// This is swapcontext spelt out, since AddressSanitizer prints a warning at any call of that.
void switchTo(void* stack, Job& job) {
  ucontext_t caller{};
  ucontext_t callee{};
  getcontext(&callee);
  callee.uc_stack.ss_sp = stack;
  callee.uc_stack.ss_size = kStackSize;
  callee.uc_link = &caller;
  const auto halves = std::bit_cast<Halves>(std::uint64_t{std::bit_cast<std::uintptr_t>(&job)});
  makecontext(&callee, std::bit_cast<void (*)()>(&runJob), 2, halves[0], halves[1]);

  [[maybe_unused]] void* sanitizerState = nullptr;
  volatile bool hasRun = false;
  getcontext(&caller);  // Returns a second time when the job ends.
  if (!hasRun) {
    hasRun = true;
    DJC_TELL_SANITIZER(__sanitizer_start_switch_fiber(&sanitizerState, stack, kStackSize));
    setcontext(&callee);
  }
  DJC_TELL_SANITIZER(__sanitizer_finish_switch_fiber(sanitizerState, nullptr, nullptr));
}

void runOnNewStack(Job& job) {
  constexpr std::size_t kGuardSize = std::size_t{64} << 10U;
  void* stack = mmap(nullptr, kStackSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stack == MAP_FAILED) throw std::bad_alloc();
  mprotect(stack, kGuardSize, PROT_NONE);
  madvise(stack, kStackSize, MADV_NOHUGEPAGE);  // Or the first call could have to clear 2 MB.
  switchTo(stack, job);
  munmap(stack, kStackSize);
}

#else

// The thread that waits blocks every signal, so that each goes to the work, as it would if there were one thread.
void runOnNewStack(Job& job) {
  struct Handover {
    Job& job;
    sigset_t blocked{};
  } handover{job};
  const auto start = [](void* argument) -> void* {
    Handover& given = *static_cast<Handover*>(argument);
    sigset_t all;
    pthread_sigmask(SIG_SETMASK, &given.blocked, &all);
    given.job.run();
    pthread_sigmask(SIG_SETMASK, &all, &given.blocked);
    return nullptr;
  };

  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &handover.blocked);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_t thread{};
  const bool hasStarted = pthread_create(&thread, &attributes, start, &handover) == 0;
  if (hasStarted) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &handover.blocked, nullptr);
  if (!hasStarted) throw std::bad_alloc();
}

#endif

}  // namespace

int runOnLargeStack(const std::function<int()>& work) {
  Job job{work};
  runOnNewStack(job);
  if (job.exception) std::rethrow_exception(job.exception);
  return job.result;
}

}  // namespace djc
