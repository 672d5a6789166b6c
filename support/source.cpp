// Finds where each line starts, so that an offset becomes a line by binary search.
#include "support/source.h"

#include <algorithm>

namespace djc {

Source::Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)), lineStarts_{0} {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());
  for (std::uint32_t next = 1; next <= text_.size(); ++next) {
    const char byte = text_[next - 1];
    if (byte == '\n' || (byte == '\r' && text_[next] != '\n')) lineStarts_.push_back(next);
  }
}

std::uint32_t Source::lineOf(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(std::upper_bound(lineStarts_.begin(), lineStarts_.end(), offset) -
                                    lineStarts_.begin());
}

Span Source::spanOfLine(std::uint32_t line) const {
  Span span{lineStarts_[line - 1], line < lineCount() ? lineStarts_[line] : static_cast<std::uint32_t>(text_.size())};
  while (!span.empty() && (text_[span.end - 1] == '\n' || text_[span.end - 1] == '\r')) --span.end;
  return span;
}

}  // namespace djc
