// Most of what a large compile spends in the kernel goes on touching fresh pages. Keeping freed memory, and asking for
// huge pages, takes about a quarter off compiling 10,000 lines at -O0.
#include "platform/heap.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace djc {

#ifdef __GLIBC__

void expectHeapUse(std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  constexpr int kMostKept = 256 << 20;
  constexpr int kLargestKeptBlock = 32 << 20;
  constexpr int kMostMappings = 65536;  // The default.
  if (bytes < 2 * kHugePage) return;    // Clearing one would cost more than it saved.
  bytes = std::min<std::size_t>(bytes, kMostKept / 2);
  mallopt(M_MXFAST, 0);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, kMostKept);

  // The block is the top of the heap, so what is said of its pages holds for the blocks that take its place.
  const std::unique_ptr<void, void (*)(void*)> block(std::malloc(bytes), std::free);
  void* start = block.get();
  if (block && std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
  // The very largest vectors still get pages of their own, or each would leave a hole as it grew.
  mallopt(M_MMAP_MAX, kMostMappings);
  mallopt(M_MMAP_THRESHOLD, kLargestKeptBlock);
}

#else

// The settings above are those of glibc's malloc. Other allocators are left to their own.
void expectHeapUse(std::size_t) {}

#endif

}  // namespace djc
