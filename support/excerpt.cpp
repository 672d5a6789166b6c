// The line is laid out one character at a time, and the underline is built beside it from the same widths. That keeps
// the two aligned under tabs, wide characters and escaped bytes.
#include "support/excerpt.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/text.h"

namespace djc {
namespace {

constexpr std::uint32_t kTabWidth = 4;
constexpr std::uint32_t kMostBytesShown = 160;
constexpr std::uint32_t kMostBytesBeforeSpan = 100;

constexpr std::string_view kBold = "1";
constexpr std::string_view kGreen = "1;32";

struct SeverityStyle {
  std::string_view label;
  std::string_view colour;
};
constexpr std::array<SeverityStyle, 4> kSeverityStyles = {
    {{"error:", "1;31"}, {"warning:", "1;35"}, {"note:", "1;36"}, {"help:", kGreen}}};

std::string paint(std::string_view text, std::string_view style, bool colour) {
  return colour ? fmt::format("\x1B[{}m{}\x1B[0m", style, text) : std::string(text);
}

bool isContinuationByte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

// The part of a line to show, for a span that begins at `focus`.
Span windowOn(const Source& source, Span line, std::uint32_t focus) {
  if (line.end - line.begin <= kMostBytesShown) return line;
  std::uint32_t begin = focus - std::min(focus - line.begin, kMostBytesBeforeSpan);
  while (begin < focus && isContinuationByte(source.text()[begin])) ++begin;
  return {begin, std::min(line.end, begin + kMostBytesShown)};
}

}  // namespace

std::uint32_t columnOf(const Source& source, std::uint32_t offset) {
  const std::string_view before = source.text({source.spanOfLine(source.lineOf(offset)).begin, offset});
  const auto continuations = static_cast<std::size_t>(std::count_if(before.begin(), before.end(), isContinuationByte));
  return static_cast<std::uint32_t>(before.size() - continuations + 1);
}

std::string describePlace(const Source& source, std::uint32_t offset) {
  return fmt::format("{}:{}:{}", printable(source.name()), source.lineOf(offset), columnOf(source, offset));
}

std::string renderHeading(std::string_view place, Severity severity, std::string_view message, bool colour) {
  const SeverityStyle& style = kSeverityStyles[static_cast<std::size_t>(severity)];
  return fmt::format("{} {} {}\n", paint(fmt::format("{}:", place), kBold, colour),
                     paint(style.label, style.colour, colour),
                     paint(message, kBold, colour && severity == Severity::Error));
}

std::string renderExcerpt(const Source& source, Span span, bool colour) {
  const std::uint32_t number = source.lineOf(span.begin);
  const Span line = source.spanOfLine(number);
  const Span window = windowOn(source, line, std::min(span.begin, line.end));

  std::string shown = window.begin > line.begin ? "..." : "";
  std::uint32_t width = displayWidth(shown);
  std::uint32_t underlineBegin = width;
  std::uint32_t underlineEnd = width;
  std::uint32_t next = window.begin;
  while (next < window.end) {
    const std::string_view character = source.text().substr(next, firstCharacter(source.text().substr(next)).size);
    const std::string piece =
        character == "\t" ? std::string(kTabWidth - width % kTabWidth, ' ') : printable(character);
    shown += piece;
    width += displayWidth(piece);
    if (next < span.begin) underlineBegin = width;
    if (next < span.end) underlineEnd = width;
    next += static_cast<std::uint32_t>(character.size());
  }
  if (next < line.end) shown += "...";

  const std::string underline = "^" + std::string(std::max(underlineEnd, underlineBegin + 1) - underlineBegin - 1, '~');
  const std::string gutter = fmt::format("{:>5}", number);
  return fmt::format("{} |{}{}\n{} | {}{}\n", gutter, shown.empty() ? "" : " ", shown, std::string(gutter.size(), ' '),
                     std::string(underlineBegin, ' '), paint(underline, kGreen, colour));
}

std::string renderHelp(std::string_view help, bool colour) {
  return fmt::format("      = {} {}\n", paint("help:", kGreen, colour), help);
}

std::string renderMessage(const Source& source, Span span, Severity severity, std::string_view message, bool colour) {
  return renderHeading(describePlace(source, span.begin), severity, message, colour) +
         renderExcerpt(source, span, colour);
}

}  // namespace djc
