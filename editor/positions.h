// Converts between our offsets, which count bytes, and an editor's positions, which count lines and UTF-16 code units.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.h"

namespace djc::editor {

// Both count from 0. A character beyond U+FFFF, such as an emoji, takes two columns.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  bool operator==(const Position&) const = default;
};

// The text of an open file.
class Text {
 public:
  explicit Text(std::string contents, std::string name = "");

  const Source& source() const { return source_; }

  Position positionOf(std::uint32_t offset) const;
  // A position past the end of its line, or of the text, means that end.
  std::uint32_t offsetOf(Position position) const;

  Text replaced(Position begin, Position end, std::string_view replacement) const;

 private:
  // After a character that is not ASCII: where it ends, and how many more bytes than columns the text has had so far.
  struct Surplus {
    std::uint32_t offset;
    std::uint32_t bytes;
  };

  std::uint32_t unitsBefore(std::uint32_t offset) const;
  // Source drops a byte-order mark. If the editor sent one, then it counts it as a column.
  std::uint32_t hiddenColumnsOn(std::uint32_t line) const { return line == 0 && hasByteOrderMark_ ? 1 : 0; }

  bool hasByteOrderMark_;
  Source source_;
  std::vector<Surplus> surpluses_;
};

}  // namespace djc::editor
