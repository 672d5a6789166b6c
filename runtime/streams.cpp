// Numbers are scanned and written in place in the buffers: stdio would take most of the time of a program that
// reads or prints a lot, and cannot be flushed from a signal handler.
#include "runtime/streams.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <limits>
#include <utility>

#include "platform/descriptor.h"

namespace djc::dism {
namespace {

constexpr bool isBlank(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
constexpr bool isDigit(int byte) { return byte >= '0' && byte <= '9'; }

}  // namespace

inline int Input::peek() {
  if (rest_.empty() && refill_) rest_ = refill_();
  return rest_.empty() ? kEnd : static_cast<unsigned char>(rest_.front());
}

bool Input::accept(char wanted) {
  if (peek() != static_cast<unsigned char>(wanted)) return false;
  rest_.remove_prefix(1);
  return true;
}

bool Input::begin() {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (peek() == kEnd) return false;
  if (std::exchange(atStart_, false) && rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  return true;
}

std::optional<Word> Input::readNumber() {
  if (!begin()) return std::nullopt;
  int byte = 0;
  while (isBlank(byte = peek())) rest_.remove_prefix(1);
  if (byte == kEnd) return std::nullopt;
  const bool isNegative = byte == '-';
  if (isNegative || byte == '+') rest_.remove_prefix(1);
  if (!isDigit(peek())) return std::nullopt;
  std::uint64_t number = 0;
  for (; isDigit(byte = peek()); rest_.remove_prefix(1)) {
    number = number * 10 + (byte - '0');
    if (number > kLargestImmediate) return std::nullopt;
  }
  if (isNegative && number != 0) return std::nullopt;
  return static_cast<Word>(number);
}

std::optional<std::string> Input::readLine() {
  if (!begin()) return std::nullopt;
  std::string line;
  for (int byte = peek(); byte != kEnd; byte = peek()) {
    rest_.remove_prefix(1);
    if (byte == '\r') accept('\n');
    if (byte == '\r' || byte == '\n') break;
    line += static_cast<char>(byte);
  }
  return line;
}

Input::Refill readerOf(int descriptor, std::function<void()> beforeWaiting) {
  return [descriptor, beforeWaiting = std::move(beforeWaiting), buffer = std::string()]() mutable {
    constexpr std::size_t kSmallest = 4096;
    constexpr std::size_t kLargest = 65536;
    // The buffer grows with use, so that a short run touches little memory.
    buffer.resize(std::clamp(2 * buffer.size(), kSmallest, kLargest));
    beforeWaiting();
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    return std::string_view(buffer.data(), std::max<ssize_t>(count, 0));
  };
}

Output::Output(int descriptor)
    : descriptor_(descriptor),
      isTerminal_(isatty(descriptor) != 0),
      buffer_(std::make_unique_for_overwrite<std::array<char, kCapacity>>()) {}

void Output::write(std::string_view text) {
  if (text_ != nullptr) {
    text_->append(text);
    return;
  }
  if (text.size() > kCapacity - size_.load(std::memory_order_relaxed)) flush();
  while (!text.empty()) {
    const std::size_t size = size_.load(std::memory_order_relaxed);
    const std::size_t count = text.copy(buffer_->data() + size, kCapacity - size);
    size_.store(size + count, std::memory_order_release);
    text.remove_prefix(count);
    if (!text.empty() || isTerminal_) flush();
  }
}

void Output::writeLine(Word number) {
  std::array<char, std::numeric_limits<Word>::digits10 + 2> line{};
  char* end = std::to_chars(line.begin(), line.end() - 1, number).ptr;
  *end = '\n';
  write({line.data(), end + 1});
}

void Output::printFormatted(fmt::string_view format, fmt::format_args arguments) {
  fmt::memory_buffer text;
  fmt::vformat_to(fmt::appender(text), format, arguments);
  write({text.data(), text.size()});
}

void dieOf(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void Output::flush() {
  if (size_ == 0) return;
  flushing_ = true;
  if (error_ == 0) error_ = writeAll(descriptor_, {buffer_->data(), size_});
  size_ = 0;
  flushing_ = false;
  if (deferredSignal_ != 0) dieOf(deferredSignal_);
}

bool Output::flushFromHandler(int signal) {
  if (flushing_) {
    deferredSignal_ = signal;
    return false;
  }
  if (error_ == 0) writeAll(descriptor_, {buffer_->data(), size_});
  return true;
}

}  // namespace djc::dism
