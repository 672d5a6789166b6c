// Switches to a stack of our own with the ucontext calls. A thread would cost a tenth of a small compile and take
// signals away from the work, and setrlimit cannot pass the user's hard limit.
#include "platform/stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <array>
#include <bit>
#include <cstddef>
#include <exception>
#include <new>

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
constexpr std::size_t kGuardSize = std::size_t{64} << 10U;

struct Job {
  const std::function<int()>& work;
  int result = 0;
  std::exception_ptr exception;
};

// makecontext passes only ints, so the job's address travels in two halves.
using Halves = std::array<unsigned, 2>;

void runJob(unsigned first, unsigned second) {
  const auto address = static_cast<std::uintptr_t>(std::bit_cast<std::uint64_t>(Halves{first, second}));
  Job& job = *std::bit_cast<Job*>(address);
  [[maybe_unused]] const void* oldStack = nullptr;
  [[maybe_unused]] std::size_t oldSize = 0;
  DJC_TELL_SANITIZER(__sanitizer_finish_switch_fiber(nullptr, &oldStack, &oldSize));
  try {
    job.result = job.work();
  } catch (...) {
    job.exception = std::current_exception();
  }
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

}  // namespace

int runOnLargeStack(const std::function<int()>& work) {
  void* stack = mmap(nullptr, kStackSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stack == MAP_FAILED) throw std::bad_alloc();
  mprotect(stack, kGuardSize, PROT_NONE);
#ifdef MADV_NOHUGEPAGE
  madvise(stack, kStackSize, MADV_NOHUGEPAGE);  // Or the first call could have to clear 2 MB.
#endif
  Job job{work};
  switchTo(stack, job);
  munmap(stack, kStackSize);
  if (job.exception) std::rethrow_exception(job.exception);
  return job.result;
}

}  // namespace djc
