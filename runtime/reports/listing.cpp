// Moves between addresses, labels and lines. Labels and spans are in order of address, so most are binary searches.
#include "runtime/reports/listing.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace djc::dism {
namespace {

std::string display(std::string_view text) {
  constexpr std::size_t kLongest = 160;
  constexpr std::size_t kTabWidth = 4;
  std::string plain;
  while (!text.empty() && plain.size() < kLongest) {
    const std::uint32_t size = firstCharacter(text).size;
    if (text[0] == '\t') {
      plain.append(kTabWidth - plain.size() % kTabWidth, ' ');
    } else {
      plain += text[0] == '\n' || text[0] == '\r' ? " " : text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return printable(plain) + (text.empty() ? "" : "...");
}

}  // namespace

const Label* labelBefore(const Program& program, Word address) {
  const auto after = std::ranges::upper_bound(program.labels, address, {}, &Label::address);
  return after == program.labels.begin() ? nullptr : &after[-1];
}

std::string displayLine(const Source& source, std::uint32_t line) {
  return display(source.text(source.spanOfLine(line)));
}

std::optional<Word> Listing::addressOfLine(std::uint32_t line) const {
  if (line == 0 || line > source_.lineCount()) return std::nullopt;
  const auto found = std::ranges::lower_bound(loaded_.spans, source_.spanOfLine(line).begin, {}, &Span::begin);
  if (found == loaded_.spans.end()) return std::nullopt;
  return static_cast<Word>(found - loaded_.spans.begin());
}

std::optional<Word> Listing::addressOfLabel(std::string_view name) const {
  const auto found = std::ranges::find(program().labels, name, &Label::name);
  return found == program().labels.end() ? std::nullopt : std::optional(found->address);
}

std::string Listing::nameOf(Word address) const {
  const Label* label = address < size() ? labelBefore(program(), address) : nullptr;
  if (label == nullptr) return std::to_string(address);
  if (label->address == address) return fmt::format("{} <#{}>", address, label->name);
  return fmt::format("{} <#{}+{}>", address, label->name, address - label->address);
}

std::string Listing::textOf(Word address) const {
  const Span line = source_.spanOfLine(lineOf(address));
  const bool isAlone =
      spanOf(address).end <= line.end && (address + 1 == size() || spanOf(address + 1).begin > line.end);
  return display(source_.text({spanOf(address).begin, isAlone ? line.end : spanOf(address).end}));
}

}  // namespace djc::dism
