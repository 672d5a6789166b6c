// A source file held in memory, and positions within it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace djc {

// The bytes from `begin` up to, but not including, `end`.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool empty() const { return begin == end; }
  bool operator==(const Span&) const = default;
};

// LF, CRLF and a lone CR each end one line. Lines count from 1.
class Source {
 public:
  Source(std::string name, std::string text);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  std::string_view text(Span span) const { return text().substr(span.begin, span.end - span.begin); }

  std::uint32_t lineCount() const { return static_cast<std::uint32_t>(lineStarts_.size()); }
  std::uint32_t lineOf(std::uint32_t offset) const;
  // The line without its terminator.
  Span spanOfLine(std::uint32_t line) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> lineStarts_;
};

}  // namespace djc
