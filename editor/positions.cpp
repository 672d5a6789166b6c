// A list of the characters that are not ASCII makes each position a binary search, even on a very long line.
#include "editor/positions.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace djc::editor {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::uint32_t unitsIn(Character character) { return character.code > 0xFFFF ? 2 : 1; }

}  // namespace

Text::Text(std::string contents, std::string name)
    : hasByteOrderMark_(contents.starts_with(kByteOrderMark)), source_(std::move(name), std::move(contents)) {
  const std::string_view text = source_.text();
  std::uint32_t surplus = 0;
  for (std::uint32_t offset = 0; offset < text.size();) {
    if (static_cast<unsigned char>(text[offset]) < 0x80) {
      ++offset;
      continue;
    }
    const Character character = firstCharacter(text.substr(offset));
    offset += character.size;
    surplus += character.size - unitsIn(character);
    surpluses_.push_back({offset, surplus});
  }
}

std::uint32_t Text::unitsBefore(std::uint32_t offset) const {
  const auto after = std::partition_point(surpluses_.begin(), surpluses_.end(),
                                          [&](Surplus surplus) { return surplus.offset <= offset; });
  return after == surpluses_.begin() ? offset : offset - after[-1].bytes;
}

Position Text::positionOf(std::uint32_t offset) const {
  const std::uint32_t line = source_.lineOf(offset) - 1;
  return {line, hiddenColumnsOn(line) + unitsBefore(offset) - unitsBefore(source_.spanOfLine(line + 1).begin)};
}

std::uint32_t Text::offsetOf(Position position) const {
  if (position.line >= source_.lineCount()) return static_cast<std::uint32_t>(source_.text().size());
  const Span line = source_.spanOfLine(position.line + 1);
  std::uint32_t offset = line.begin;
  for (std::uint32_t column = hiddenColumnsOn(position.line); column < position.column && offset < line.end;) {
    const Character character = firstCharacter(source_.text().substr(offset));
    offset += character.size;
    column += unitsIn(character);
  }
  return offset;
}

Text Text::replaced(Position begin, Position end, std::string_view replacement) const {
  const std::uint32_t first = offsetOf(begin);
  const std::uint32_t last = std::max(first, offsetOf(end));
  const std::string_view mark = hasByteOrderMark_ ? kByteOrderMark : "";
  std::string contents;
  contents.reserve(mark.size() + source_.text().size() + replacement.size());
  if (begin != Position{}) contents += mark;
  contents.append(source_.text().substr(0, first)).append(replacement);
  if (begin == Position{} && end == Position{}) contents += mark;
  return Text(std::move(contents.append(source_.text().substr(last))));
}

}  // namespace djc::editor
