// The C library can decode and measure UTF-8 only in a UTF-8 locale, which a statically linked program cannot count
// on. So the little that messages need is here.
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace djc {
namespace {

struct Range {
  char32_t first;
  char32_t last;

  bool holds(char32_t code) const { return first <= code && code <= last; }
};

bool isIn(std::span<const Range> ranges, char32_t code) {
  return std::any_of(ranges.begin(), ranges.end(), [&](Range range) { return range.holds(code); });
}

constexpr auto kInvisible = std::to_array<Range>({{0x80, 0x9F},
                                                  {0xAD, 0xAD},
                                                  {0x61C, 0x61C},
                                                  {0x200B, 0x200F},
                                                  {0x2028, 0x202E},
                                                  {0x2060, 0x206F},
                                                  {0xFEFF, 0xFEFF},
                                                  {0xFFFE, 0xFFFF}});
constexpr auto kCombining =
    std::to_array<Range>({{0x300, 0x36F}, {0x1AB0, 0x1AFF}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}});
constexpr auto kWide = std::to_array<Range>({{0x1100, 0x115F},
                                             {0x2E80, 0xA4CF},
                                             {0xAC00, 0xD7A3},
                                             {0xF900, 0xFAFF},
                                             {0xFE30, 0xFE6F},
                                             {0xFF00, 0xFF60},
                                             {0x1F300, 0x1FAFF},
                                             {0x20000, 0x3FFFD}});

struct PastedCharacter {
  Range range;
  std::string_view name;
  std::string_view fix;
  std::optional<std::string_view> replacement;
};

constexpr auto kPastedCharacters = std::to_array<PastedCharacter>({
    {{0xA0, 0xA0}, "no-break space", "type an ordinary space", " "},
    {{0x202F, 0x202F}, "no-break space", "type an ordinary space", " "},
    {{0x2000, 0x200A}, "typographic space", "type an ordinary space", " "},
    {{0x3000, 0x3000}, "typographic space", "type an ordinary space", " "},
    {{0x200B, 0x200F}, "invisible character", "delete it", ""},
    {{0xAD, 0xAD}, "soft hyphen", "delete it", ""},
    {{0xFEFF, 0xFEFF}, "byte-order mark", "delete it", ""},
    {{0x2018, 0x201F}, "curly quote", "delete it", ""},
    {{0x2010, 0x2015}, "long dash", "type `-`", "-"},
    {{0x2212, 0x2212}, "long dash", "type `-`", "-"},
    {{0xD7, 0xD7}, "multiplication sign", "type `*`", "*"},
    {{0x2217, 0x2217}, "typographic asterisk", "type `*`", "*"},
    {{0xFB00, 0xFB06}, "ligature", "type its letters one by one"},
});

// An editor that saves Windows-1252 writes the curly quotes and long dashes as single bytes.
char32_t fromWindows1252(char32_t byte) {
  constexpr std::u32string_view kFrom0x91 = U"\u2018\u2019\u201C\u201D\u2022\u2013\u2014";
  return byte - 0x91 < kFrom0x91.size() ? kFrom0x91[byte - 0x91] : byte;
}

char32_t firstCode(std::string_view text) {
  const Character character = firstCharacter(text);
  return character.isValid ? character.code : fromWindows1252(character.code);
}

const PastedCharacter* findPastedCharacter(std::string_view text) {
  for (const PastedCharacter& pasted : kPastedCharacters) {
    if (!text.empty() && pasted.range.holds(firstCode(text))) return &pasted;
  }
  return nullptr;
}

}  // namespace

Character firstCharacter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::uint32_t>(std::countl_one(lead));
  if (size == 0) return {lead};

  const Character stray{lead, 1, false};
  if (size == 1 || size > 4 || size > text.size()) return stray;
  char32_t code = lead & (0x7FU >> size);
  for (const char next : text.substr(1, size - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if (std::countl_one(byte) != 1) return stray;
    code = code << 6U | (byte & 0x3FU);
  }
  constexpr std::array<Range, 3> kRangeOfSize = {{{0x80, 0x7FF}, {0x800, 0xFFFF}, {0x10000, 0x10FFFF}}};
  constexpr Range kSurrogates{0xD800, 0xDFFF};
  return kRangeOfSize[size - 2].holds(code) && !kSurrogates.holds(code) ? Character{code, size} : stray;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, size, isValid] = firstCharacter(text);
    if (!isValid || code < ' ' || code == 0x7F) {
      result += fmt::format("\\x{:02X}", std::uint32_t{code});
    } else if (size > 1 && isIn(kInvisible, code)) {
      result += fmt::format("<U+{:04X}>", std::uint32_t{code});
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return result;
}

std::uint32_t displayWidth(std::string_view text) {
  std::uint32_t width = 0;
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    if (!isIn(kCombining, character.code)) width += isIn(kWide, character.code) ? 2 : 1;
    text.remove_prefix(character.size);
  }
  return width;
}

std::vector<std::string_view> splitWords(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t begin = 0; (begin = text.find_first_not_of(separators, begin)) != std::string_view::npos;) {
    words.push_back(text.substr(begin, text.find_first_of(separators, begin) - begin));
    begin += words.back().size();
  }
  return words;
}

std::optional<std::string> explainWrongEncoding(std::string_view file) {
  using namespace std::string_view_literals;
  const auto explain = [](std::string_view name) {
    return fmt::format("this file is saved as {}; save it as UTF-8", name);
  };
  if (file.starts_with("\xFF\xFE\0\0"sv) || file.starts_with("\0\0\xFE\xFF"sv)) return explain("UTF-32");
  if (file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF")) return explain("UTF-16");
  // Without a byte-order mark, ASCII in UTF-16 shows as a zero in every other byte.
  const auto isZero = [&](std::size_t index) { return file[index] == '\0'; };
  if (file.size() >= 4 && isZero(0) != isZero(1) && isZero(0) == isZero(2) && isZero(1) == isZero(3)) {
    return explain("UTF-16");
  }
  return std::nullopt;
}

std::optional<std::string> explainPastedCharacter(std::string_view text) {
  const PastedCharacter* pasted = findPastedCharacter(text);
  if (pasted == nullptr) return std::nullopt;
  return fmt::format("{} (U+{:04X}), probably pasted from a PDF or a word processor; {}", pasted->name,
                     std::uint32_t{firstCode(text)}, pasted->fix);
}

std::optional<std::string_view> replacementForPastedCharacter(std::string_view text) {
  const PastedCharacter* pasted = findPastedCharacter(text);
  return pasted != nullptr ? pasted->replacement : std::nullopt;
}

}  // namespace djc
