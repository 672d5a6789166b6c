// Numbers are scanned and written by hand: stdio would take most of the time of a program that reads or prints a lot.
#include "runtime/streams.h"

#include <array>
#include <charconv>
#include <cstdint>
#include <limits>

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

bool Input::hasMore() {
  if (!begin()) return false;
  int byte = 0;
  while (isBlank(byte = peek())) rest_.remove_prefix(1);
  return byte != kEnd;
}

std::optional<Word> Input::readNumber() {
  if (!hasMore()) return std::nullopt;
  int byte = peek();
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

void Output::writeLine(Word number) {
  std::array<char, std::numeric_limits<Word>::digits10 + 2> line{};
  char* end = std::to_chars(line.data(), &line.back(), number).ptr;
  *end = '\n';
  write({line.data(), static_cast<std::size_t>(end + 1 - line.data())});
}

}  // namespace djc::dism
