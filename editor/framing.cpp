// Headers are read a line at a time. Only Content-Length matters, and an empty line ends them.
#include "editor/framing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "support/numbers.h"
#include "support/text.h"

namespace djc::editor {
namespace {

// The name is sought from the end of the line, which may begin with the remains of a message.
std::optional<std::size_t> lengthIn(std::string_view line) {
  constexpr std::string_view kName = "content-length:";
  const auto name = std::find_end(line.begin(), line.end(), kName.begin(), kName.end(),
                                  [](unsigned char found, char wanted) { return std::tolower(found) == wanted; });
  if (name == line.end()) return std::nullopt;
  const std::vector<std::string_view> words =
      splitWords(line.substr(static_cast<std::size_t>(name - line.begin()) + kName.size()));
  const std::optional<std::size_t> length = words.size() == 1 ? toNumber<std::size_t>(words.front()) : std::nullopt;
  return length && *length <= MessageReader::kSizeLimit ? length : std::nullopt;
}

}  // namespace

std::string frame(std::string_view message) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message);
}

void MessageReader::feed(std::string_view bytes) {
  buffer_.erase(0, start_);
  searched_ -= start_;
  start_ = 0;
  buffer_ += bytes;
}

std::optional<std::string> MessageReader::next() {
  while (!isInBody_) {
    if (!readHeaderLine()) return std::nullopt;
  }
  const std::size_t length = length_.value_or(0);
  if (buffer_.size() - start_ < length) return std::nullopt;
  std::string message = buffer_.substr(start_, length);
  searched_ = start_ += length;
  length_.reset();
  isInBody_ = false;
  return message;
}

bool MessageReader::readHeaderLine() {
  const std::size_t end = buffer_.find('\n', searched_);
  if (end == std::string::npos) {
    searched_ = buffer_.size();
    return false;
  }
  const std::string_view line = std::string_view(buffer_).substr(start_, end - start_);
  searched_ = start_ = end + 1;
  if (const std::optional<std::size_t> length = lengthIn(line)) length_ = length;
  isInBody_ = length_ && (line.empty() || line == "\r");
  return true;
}

}  // namespace djc::editor
