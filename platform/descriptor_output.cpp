// The size is stored only after the bytes that it counts, so a signal handler never sees half of a copy.
#include "platform/descriptor_output.h"

#include <unistd.h>

#include <array>
#include <csignal>

#include "platform/descriptor.h"

namespace djc::dism {
namespace {

constexpr std::size_t kCapacity = std::size_t{64} * 1024;

}  // namespace

struct DescriptorOutput::Buffer {
  std::array<char, kCapacity> bytes;
};

// `new Buffer` leaves the bytes as they are, so a short run touches few of its pages.
DescriptorOutput::DescriptorOutput(int descriptor)
    : descriptor_(descriptor), isTerminal_(isatty(descriptor) != 0), buffer_(new Buffer) {}

DescriptorOutput::~DescriptorOutput() { flush(); }

void DescriptorOutput::write(std::string_view text) {
  if (text.size() > kCapacity - size_.load(std::memory_order_relaxed)) flush();
  while (!text.empty()) {
    const std::size_t size = size_.load(std::memory_order_relaxed);
    const std::size_t count = text.copy(buffer_->bytes.data() + size, kCapacity - size);
    size_.store(size + count, std::memory_order_release);
    text.remove_prefix(count);
    if (!text.empty() || isTerminal_) flush();
  }
}

void DescriptorOutput::flush() {
  if (size_ == 0) return;
  flushing_ = true;
  if (error_ == 0) error_ = writeAll(descriptor_, {buffer_->bytes.data(), size_});
  size_ = 0;
  flushing_ = false;
  if (deferredSignal_ != 0) dieOf(deferredSignal_);
}

bool DescriptorOutput::flushFromHandler(int signal) {
  if (flushing_) {
    deferredSignal_ = signal;
    return false;
  }
  if (error_ == 0) writeAll(descriptor_, {buffer_->bytes.data(), size_});
  return true;
}

void dieOf(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace djc::dism
