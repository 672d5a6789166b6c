// Buffered output to a file descriptor. Unlike stdio's, it can be flushed from a signal handler.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string_view>

#include "runtime/streams.h"

namespace djc::dism {

class DescriptorOutput final : public Output {
 public:
  explicit DescriptorOutput(int descriptor);
  DescriptorOutput(const DescriptorOutput&) = delete;
  DescriptorOutput& operator=(const DescriptorOutput&) = delete;
  ~DescriptorOutput() override;

  void write(std::string_view text) override;
  bool hasFailed() const override { return error_ != 0; }

  void flush();
  // The errno of the first write that failed, or 0. Nothing is written after it.
  int error() const { return error_; }

  // For a signal handler: writes what is buffered. Gives false if it interrupted a flush, which then dies of
  // `signal` when it is done.
  bool flushFromHandler(int signal);

 private:
  struct Buffer;

  int descriptor_;
  bool isTerminal_;
  int error_ = 0;
  std::unique_ptr<Buffer> buffer_;
  std::atomic<std::size_t> size_ = 0;
  std::atomic<bool> flushing_ = false;
  std::atomic<int> deferredSignal_ = 0;
};

// Ends the process as the signal would have without a handler.
void dieOf(int signal);

}  // namespace djc::dism
