// Readies malloc for a large compile, which makes many small blocks, grows large vectors, and soon exits.
#pragma once

#include <cstddef>

namespace djc {

// Says that about this much of the heap is soon to be used. It changes nothing but speed.
void expectHeapUse(std::size_t bytes);

}  // namespace djc
