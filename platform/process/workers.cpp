// Workers take the next index from a shared counter. This process only waits for them, and clears up after any that
// die.
#include "platform/process/workers.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <vector>

#include "platform/process/descendants.h"
#include "platform/process/posix.h"

namespace djc {
namespace {

// After a stop is requested. A worker that is busy simulating does not look up, and is then killed.
constexpr double kGraceSeconds = 0.5;
constexpr int kTickMilliseconds = 100;

// _exit keeps the worker from running the destructors, and flushing the buffers, that belong to its parent.
// Like fork, this gives -1 if it fails.
pid_t startWorker(const std::function<void()>& work) {
  const pid_t worker = fork();
  if (worker != 0) return worker;
  try {
    host::followParent();
    work();
  } catch (...) {
    _exit(EXIT_FAILURE);
  }
  _exit(EXIT_SUCCESS);
}

}  // namespace

std::shared_ptr<void> mapSharedMemory(std::size_t bytes) {
  const std::size_t size = std::max<std::size_t>(bytes, 1);
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  checked(memory == MAP_FAILED ? -1 : 0, "cannot make room for the results");
  return {memory, [size](void* mapped) { munmap(mapped, size); }};
}

void runJobs(std::size_t count, std::size_t workers, const Stop& stop, const std::function<void(std::size_t)>& job,
             const std::function<void()>& onTick) {
  adoptOrphans();
  const SharedArray<std::atomic<std::size_t>> counter(1);
  std::atomic<std::size_t>& next = counter[0];
  const auto work = [&] {
    for (std::size_t index = 0; !stop.requested() && (index = next++) < count;) job(index);
  };
  std::vector<pid_t> running;
  std::optional<Clock::time_point> killTime;
  while (!killTime || Clock::now() < *killTime) {
    while (running.size() < std::min(workers, count) && next < count && !stop.requested()) {
      const pid_t worker = startWorker(work);
      if (worker < 0 && !running.empty()) break;  // Those that we have can do it all.
      running.push_back(checked(worker, "cannot start a process"));
    }
    if (running.empty()) break;
    awaitChildOrInput({}, kTickMilliseconds);
    bool anyDied = false;
    std::erase_if(running, [&](pid_t worker) {
      int status = 0;
      if (waitpid(worker, &status, WNOHANG | WUNTRACED) != worker) return false;
      anyDied |= status != 0;
      return true;
    });
    if (anyDied) killDescendants(running);
    if (stop.requested() && !killTime) {
      for (const pid_t worker : running) kill(worker, SIGTERM);
      killTime = secondsFromNow(kGraceSeconds);
    }
    onTick();
  }
  killDescendants();
}

}  // namespace djc
