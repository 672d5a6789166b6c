// Most mistakes in DISM are habits from other assembly languages: `r1`, commas, `top:`, `load`, `// comment`.
#include "runtime/loader/mistakes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <utility>

#include "runtime/loader/scanner.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/spelling.h"
#include "support/text.h"

namespace djc::dism {
namespace {

struct Usage {
  std::string_view operands;
  std::string_view effect;
};

// In the order of Opcode.
constexpr std::array<Usage, kOpcodes.size()> kUsages = {{
    {"d a b", "sets R[d] to R[a] + R[b]"},
    {"d a b", "sets R[d] to R[a] - R[b]"},
    {"d a b", "sets R[d] to R[a] * R[b]"},
    {"d n", "sets R[d] to the number n"},
    {"d s i", "sets R[d] to M[R[s] + i]"},
    {"d i s", "sets M[R[d] + i] to R[s]"},
    {"s i", "jumps to R[s] + i"},
    {"a b n", "jumps to n if R[a] = R[b]"},
    {"a b n", "jumps to n if R[a] < R[b]"},
    {"a b n", "jumps to n if R[a] > R[b]"},
    {"d", "reads a number into R[d]"},
    {"s", "prints R[s]"},
    {"s", "halts with the code R[s]"},
}};

constexpr std::array<std::pair<std::string_view, Opcode>, 9> kOpcodesInFull = {{
    {"mult", Opcode::Mul},
    {"move", Opcode::Mov},
    {"load", Opcode::Lod},
    {"store", Opcode::Str},
    {"jump", Opcode::Jmp},
    {"read", Opcode::Rdn},
    {"print", Opcode::Ptn},
    {"prn", Opcode::Ptn},
    {"halt", Opcode::Hlt},
}};

Remark withReplacement(Span span, std::string message, std::string text) {
  std::string help = "write " + quote(text);
  return {span, std::move(message), std::move(help), Replacement{span, std::move(text)}};
}

// A character from a word processor, or one that cannot be seen, is the cause wherever in a word it stands.
std::optional<Remark> explainStrangeCharacter(const Source& source, Span span) {
  const std::string_view word = source.text(span);
  const auto isStrange = [](unsigned char byte) { return byte < ' ' || byte > '~'; };
  const auto offset = static_cast<std::uint32_t>(std::ranges::find_if(word, isStrange) - word.begin());
  if (offset == word.size()) return std::nullopt;
  const std::string_view rest = word.substr(offset);
  return Remark{{span.begin + offset, span.begin + offset + firstCharacter(rest).size},
                explainPastedCharacter(rest).value_or("this character cannot appear outside a comment")};
}

// The `1` of `r1`, `R1`, `$1`, `$r1`, `%r1` or `R[1]`.
std::optional<Word> registerNamedBy(std::string_view word) {
  if (word.starts_with('$') || word.starts_with('%')) {
    word.remove_prefix(1);
  } else if (!word.starts_with('r') && !word.starts_with('R')) {
    return std::nullopt;
  }
  if (word.starts_with('r') || word.starts_with('R')) word.remove_prefix(1);
  if (word.starts_with('[') && word.ends_with(']')) word = word.substr(1, word.size() - 2);
  return toNumber<Word>(word);
}

}  // namespace

std::string labelNameIn(std::string_view word) {
  std::string name;
  std::ranges::copy_if(word, std::back_inserter(name), isLetterOrDigit);
  return name;
}

std::optional<Opcode> opcodeMeantBy(std::string_view word, BranchSet branches) {
  std::string lower(word);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const auto& [name, opcode] : kOpcodesInFull) {
    if (name == lower) return opcode;
  }
  const auto index = std::ranges::find(kOpcodes, lower, &OpcodeInfo::name) - kOpcodes.begin();
  const auto opcode = static_cast<Opcode>(index);
  return index < std::ssize(kOpcodes) && isAllowed(opcode, branches) ? std::optional(opcode) : std::nullopt;
}

Remark explainComma(const Source& source, Span span) {
  // The edit takes in the later commas of the instruction too, since they get no messages of their own.
  const Span line = {span.begin, source.spanOfLine(source.lineOf(span.begin)).end};
  const std::string_view code = source.text(line).substr(0, source.text(line).find(';'));
  const std::string_view commas = code.substr(0, code.rfind(',') + 1);
  std::string text;
  for (std::size_t index = 0; index < commas.size(); ++index) {
    if (commas[index] != ',') text += commas[index];
    if (commas[index] == ',' && index + 1 < code.size() && code[index + 1] != ' ') text += ' ';
  }
  return {span, "operands are separated by spaces, not commas", "remove the commas",
          Replacement{{span.begin, span.begin + static_cast<std::uint32_t>(commas.size())}, std::move(text)}};
}

Remark explainForeignComment(const Source& source, Span span) {
  const std::string_view text = source.text(span);
  const Span opening = {span.begin, span.begin + (text.starts_with('#') ? 1 : 2)};
  if (text.starts_with("/*")) return {opening, "a comment starts with `;`, and runs to the end of its line"};
  if (text.starts_with("//")) return withReplacement(opening, "a comment starts with `;`", ";");
  return {opening, "a label needs a letter or digit right after `#`", "if this is a comment, start it with `;`"};
}

Remark explainBadLabel(const Source& source, Span span) {
  if (std::optional<Remark> remark = explainStrangeCharacter(source, span)) return std::move(*remark);
  const std::string_view word = source.text(span);
  const std::string name = labelNameIn(word);
  if (name.empty()) return {span, "a label needs a letter or digit right after `#`"};
  return withReplacement(
      span, word.starts_with('#') ? "a label may hold only letters and digits" : "a label starts with `#`", "#" + name);
}

Remark explainBadOpcode(const Source& source, Span span, BranchSet branches) {
  if (std::optional<Remark> remark = explainStrangeCharacter(source, span)) return std::move(*remark);
  const std::string_view word = source.text(span);
  if (word.starts_with('#')) return explainBadLabel(source, span);
  if (word == "blt" || word == "bgt") {
    return {span, fmt::format("`{}` is the branch of another edition", word),
            fmt::format("write `{}`, and swap its two registers", word == "blt" ? "bgt" : "blt")};
  }
  const std::string message = quote(word) + " is not an opcode";
  if (const std::optional<Opcode> meant = opcodeMeantBy(word, branches)) {
    const std::string_view name = infoOf(*meant).name;
    const bool hasCapital = std::ranges::any_of(word, [](unsigned char byte) { return std::isupper(byte) != 0; });
    return withReplacement(span, message + (hasCapital ? "; opcodes are lower case" : ""), std::string(name));
  }
  std::string help = "the opcodes are";
  for (std::size_t index = 0; index < kOpcodes.size(); ++index) {
    if (isAllowed(static_cast<Opcode>(index), branches)) help.append(" ").append(kOpcodes[index].name);
  }
  return {span, message, help};
}

Remark explainBadOperand(const Source& source, Span span, bool wantsRegister) {
  if (std::optional<Remark> remark = explainStrangeCharacter(source, span)) return std::move(*remark);
  const std::string_view word = source.text(span);
  if (const std::optional<Word> number = registerNamedBy(word)) {
    if (wantsRegister)
      return withReplacement(span, "a register is written as its number alone", std::to_string(*number));
    if (!word.starts_with('$')) return {span, "this operand must be a number or a label, and cannot be a register"};
  }
  if (labelNameIn(word).empty()) return {span, quote(word) + " cannot appear outside a comment"};
  if (wantsRegister) return {span, quote(word) + " is not a register", "a register is a number from 0 to 7"};
  if (word.starts_with('#') || isLetter(word[0])) return explainBadLabel(source, span);
  if (!isDigit(word[0]) && toNumber<Word>(word.substr(1))) {
    return withReplacement(span, "a number is written with digits alone", std::string(word.substr(1)));
  }
  return {span, quote(word) + " is not an operand", "an operand is a whole number in decimal, or a label"};
}

Remark explainMissingLabel(const Source& source, Span span, std::span<const Label> labels) {
  SpellingCorrector corrector(source.text(span).substr(1));
  for (const Label& label : labels) corrector.consider(label.name);
  Remark remark{span, "no instruction has this label"};
  if (corrector.nearest().empty()) return remark;
  remark.fix = {span, fmt::format("#{}", corrector.nearest())};
  remark.help = fmt::format("did you mean {}?", quote(remark.fix->text));
  return remark;
}

Remark explainOperandCount(const Source& source, Span instruction, Opcode opcode, std::span<const Span> operands) {
  constexpr std::array<std::string_view, 4> kCounts = {"none", "one", "two", "three"};
  const OpcodeInfo& info = infoOf(opcode);
  const Usage& usage = kUsages[static_cast<std::size_t>(opcode)];
  Remark remark{instruction,
                fmt::format("`{}` takes {} operand{}, but has {}", info.name, kCounts[info.operandCount],
                            info.operandCount > 1 ? "s" : "",
                            operands.size() < kCounts.size() ? std::string(kCounts[operands.size()])
                                                             : std::to_string(operands.size())),
                fmt::format("`{} {}` {}", info.name, usage.operands, usage.effect)};
  if (opcode != Opcode::Jmp || operands.size() != 1) return remark;
  // The two ways to mean `jmp X`: to a label, and to the address in a register.
  const std::string_view operand = source.text(operands[0]);
  const bool isLabel = operand.starts_with('#');
  if (!isLabel && toNumber<Word>(operand).value_or(kRegisterCount) >= kRegisterCount) return remark;
  remark.fix = {operands[0], isLabel ? fmt::format("0 {}", operand) : fmt::format("{} 0", operand)};
  remark.help += fmt::format(", so write {}{}", quote("jmp " + remark.fix->text), isLabel ? " if R[0] holds 0" : "");
  return remark;
}

}  // namespace djc::dism
