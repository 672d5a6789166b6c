// Spreads jobs over worker processes, which leave their results in shared memory.
//
// Workers are processes and not threads so that each can tell its own child's descendants from all others, and so that
// a job that brings its worker down spoils no other.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>

#include "platform/process/stop.h"

namespace djc {

// Zeroed memory that later workers share with us. Only the pages that are touched cost anything.
std::shared_ptr<void> mapSharedMemory(std::size_t bytes);

// Every item begins as zero bytes.
template <typename Item>
class SharedArray {
  static_assert(std::is_trivially_destructible_v<Item>);

 public:
  explicit SharedArray(std::size_t count) : memory_(mapSharedMemory(count * sizeof(Item))), count_(count) {}

  std::span<Item> items() const { return {static_cast<Item*>(memory_.get()), count_}; }
  Item& operator[](std::size_t index) const { return items()[index]; }

 private:
  std::shared_ptr<void> memory_;
  std::size_t count_;
};

// Calls `job` in a worker with each index below `count`, until a stop is requested. A worker that dies is replaced, and
// its job is not tried again. Meanwhile this process calls `onTick` several times a second. Throws std::system_error if
// not even one worker can be started.
void runJobs(std::size_t count, std::size_t workers, const Stop& stop, const std::function<void(std::size_t)>& job,
             const std::function<void()>& onTick);

}  // namespace djc
