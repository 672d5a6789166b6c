// Finds where each line starts, so that an offset becomes a line by binary search.
#include "support/source.h"

#include <algorithm>

namespace djc {

Source::Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)), lineStarts_{0} {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());
  // Two searches that leapfrog each other are several times as fast as one that looks for either byte.
  std::size_t feed = text_.find('\n');
  std::size_t carriageReturn = text_.find('\r');
  while (feed != carriageReturn) {
    if (feed < carriageReturn) {
      lineStarts_.push_back(static_cast<std::uint32_t>(feed + 1));
      feed = text_.find('\n', feed + 1);
    } else {
      if (carriageReturn + 1 != feed) lineStarts_.push_back(static_cast<std::uint32_t>(carriageReturn + 1));
      carriageReturn = text_.find('\r', carriageReturn + 1);
    }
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
