// A DISM file. Its errors are the loader's, and all else is read from its tokens, so it works in a file with errors.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "editor/language/document.h"
#include "runtime/loader.h"
#include "runtime/loader/scanner.h"

namespace djc::editor {
namespace {

using Kind = dism::TokenKind;

struct InstructionHelp {
  std::array<std::string_view, 3> operands;
  std::string_view effect;  // {0}, {1} and {2} stand for the operands.
  std::string_view explanation;
};

// In the order of dism::Opcode.
constexpr auto kInstructions = std::to_array<InstructionHelp>({
    {{"d", "a", "b"}, "R[{0}] = R[{1}] + R[{2}]", "adds registers `a` and `b` into register `d`, wrapping at 32 bits"},
    {{"d", "a", "b"}, "R[{0}] = R[{1}] - R[{2}]", "subtracts register `b` from `a` into `d`, stopping at 0"},
    {{"d", "a", "b"}, "R[{0}] = R[{1}] * R[{2}]", "multiplies registers `a` and `b` into `d`, wrapping at 32 bits"},
    {{"d", "n"}, "R[{0}] = {1}", "moves the number `n`, from 0 to 2147483647, into register `d`"},
    {{"d", "s", "i"}, "R[{0}] = M[R[{1}] + {2}]", "loads into `d` the word of memory at register `s` plus `i`"},
    {{"d", "i", "s"}, "M[R[{0}] + {1}] = R[{2}]", "stores register `s` in the word of memory at register `d` plus `i`"},
    {{"s", "i"}, "PC = R[{0}] + {1}", "jumps to the instruction at register `s` plus `i`"},
    {{"a", "b", "n"}, "if R[{0}] == R[{1}] then PC = {2}", "branches to `n` if registers `a` and `b` are equal"},
    {{"a", "b", "n"}, "if R[{0}] < R[{1}] then PC = {2}", "branches to `n` if register `a` is less than `b`"},
    {{"a", "b", "n"}, "if R[{0}] > R[{1}] then PC = {2}", "branches to `n` if register `a` is greater than `b`"},
    {{"d"}, "R[{0}] = the next number of the input", "reads a natural number into register `d`"},
    {{"s"}, "print R[{0}]", "prints register `s`"},
    {{"s"}, "halt with code R[{0}]", "halts the machine, with register `s` as its code"},
});
static_assert(kInstructions.size() == dism::kOpcodes.size());

const InstructionHelp& helpFor(dism::Opcode opcode) { return kInstructions[static_cast<std::size_t>(opcode)]; }

// "add d a b"
std::string formOf(dism::Opcode opcode) {
  const dism::OpcodeInfo& info = dism::infoOf(opcode);
  return fmt::format("{} {}", info.name, fmt::join(std::span(helpFor(opcode).operands).first(info.operandCount), " "));
}

std::string effectOf(dism::Opcode opcode, const std::array<std::string_view, 3>& operands) {
  return fmt::format(fmt::runtime(helpFor(opcode).effect), operands[0], operands[1], operands[2]);
}

class DismDocument final : public Document {
 public:
  explicit DismDocument(const Source& source) : source_(source) {
    const dism::LoadResult loaded = dism::load(source);
    if (loaded.error) addRemarks(loaded.error->remarks, Severity::Error);
    addRemarks(loaded.warnings, Severity::Warning);
    dism::Scanner scanner(source.text());
    for (dism::Token token = scanner.next(); token.kind != Kind::End; token = scanner.next()) tokens_.push_back(token);
  }

  const std::vector<Diagnostic>& diagnostics() const override { return diagnostics_; }

  std::optional<Hover> hover(std::uint32_t offset) const override {
    if (const std::optional<Span> label = definition(offset)) {
      const auto isBefore = [&](const dism::Token& token) {
        return token.kind == Kind::Opcode && token.span.begin < label->begin;
      };
      const auto address = std::count_if(tokens_.begin(), tokens_.end(), isBefore);
      return Hover{tokens_[tokenAt(offset, Kind::Label).value()].span,
                   fmt::format("{} = {}", source_.text(*label), address),
                   fmt::format("The address of the instruction labelled on line {}.", source_.lineOf(label->begin))};
    }
    const std::optional<std::size_t> opcode = opcodeAround(offset);
    return opcode ? std::optional(describeInstruction(*opcode)) : std::nullopt;
  }

  // Of two labels with one name, the first counts.
  std::optional<Span> definition(std::uint32_t offset) const override {
    for (const Occurrence& occurrence : occurrences(offset)) {
      if (occurrence.isDeclaration) return occurrence.span;
    }
    return std::nullopt;
  }

  std::vector<Occurrence> occurrences(std::uint32_t offset) const override {
    const std::optional<std::size_t> label = tokenAt(offset, Kind::Label);
    return label ? occurrencesOf(textOf(*label)) : std::vector<Occurrence>();
  }

  // The new name may come with or without its `#`.
  std::vector<Edit> rename(std::uint32_t offset, std::string_view name) const override {
    const std::vector<Occurrence> old = occurrences(offset);
    if (old.empty()) throw Refusal("there is no label here");
    if (name.starts_with('#')) name.remove_prefix(1);
    if (name.empty() || !std::all_of(name.begin(), name.end(), dism::isLetterOrDigit)) {
      throw Refusal(fmt::format("{} cannot be a label, which has only letters and digits", quote(name)));
    }
    const std::string label = fmt::format("#{}", name);
    if (label != source_.text(old.front().span) && !occurrencesOf(label).empty()) {
      throw Refusal(fmt::format("the new name would clash: {} is already in use", quote(label)));
    }
    std::vector<Edit> edits;
    edits.reserve(old.size());
    for (const Occurrence& occurrence : old) edits.push_back({occurrence.span, label});
    return edits;
  }

  std::vector<OutlineEntry> outline() const override {
    std::vector<OutlineEntry> entries;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (!isDefinition(index)) continue;
      entries.push_back({std::string(textOf(index)), NameKind::Label, "", tokens_[index].span, tokens_[index].span});
    }
    return entries;
  }

  // Labels after a `#`, and opcodes where a line's instruction begins.
  std::vector<Completion> completions(std::uint32_t offset) const override {
    std::string_view before = source_.text({source_.spanOfLine(source_.lineOf(offset)).begin, offset});
    if (before.find(';') != std::string_view::npos) return {};
    std::uint32_t word = offset;
    for (; !before.empty() && dism::isLetterOrDigit(before.back()); --word) before.remove_suffix(1);
    if (before.ends_with('#')) return completeLabel({word - 1, offset});
    const std::size_t last = before.find_last_not_of(" \t");
    return last == std::string_view::npos || before[last] == ':' ? completeOpcode() : std::vector<Completion>();
  }

 private:
  std::vector<Completion> completeLabel(Span typed) const {
    std::vector<Completion> labels;
    for (const OutlineEntry& label : outline()) {
      if (label.span.begin != typed.begin) labels.push_back({label.name, NameKind::Label, "", typed});
    }
    return labels;
  }

  static std::vector<Completion> completeOpcode() {
    std::vector<Completion> opcodes;
    for (std::size_t index = 0; index < kInstructions.size(); ++index) {
      const auto opcode = static_cast<dism::Opcode>(index);
      opcodes.push_back({std::string(dism::infoOf(opcode).name), NameKind::Keyword,
                         fmt::format("{}: {}", formOf(opcode), effectOf(opcode, helpFor(opcode).operands))});
    }
    return opcodes;
  }

  void addRemarks(const std::vector<dism::Remark>& remarks, Severity severity) {
    for (const dism::Remark& remark : remarks) {
      diagnostics_.push_back(
          {.span = remark.span, .message = remark.message, .help = remark.help, .severity = severity});
      if (remark.fix) diagnostics_.back().fix = Edit{remark.fix->span, remark.fix->text};
    }
  }

  bool is(std::size_t index, Kind kind) const { return index < tokens_.size() && tokens_[index].kind == kind; }
  bool isDefinition(std::size_t index) const { return is(index, Kind::Label) && is(index + 1, Kind::Colon); }
  bool isOperand(std::size_t index) const {
    return is(index, Kind::Number) || (is(index, Kind::Label) && !isDefinition(index));
  }
  std::string_view textOf(std::size_t index) const { return source_.text(tokens_[index].span); }

  std::optional<std::size_t> tokenAt(std::uint32_t offset, Kind kind) const {
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (is(index, kind) && touches(tokens_[index].span, offset)) return index;
    }
    return std::nullopt;
  }

  // That of the instruction whose opcode or number is at the offset.
  std::optional<std::size_t> opcodeAround(std::uint32_t offset) const {
    if (const std::optional<std::size_t> opcode = tokenAt(offset, Kind::Opcode)) return opcode;
    std::optional<std::size_t> index = tokenAt(offset, Kind::Number);
    while (index && *index > 0 && isOperand(*index)) --*index;
    return index && is(*index, Kind::Opcode) ? index : std::nullopt;
  }

  std::vector<Occurrence> occurrencesOf(std::string_view label) const {
    std::vector<Occurrence> found;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (is(index, Kind::Label) && textOf(index) == label) found.push_back({tokens_[index].span, isDefinition(index)});
    }
    return found;
  }

  // The effect is shown with the operands that have been written so far.
  Hover describeInstruction(std::size_t index) const {
    const dism::Opcode opcode = tokens_[index].opcode;
    std::array<std::string_view, 3> operands = helpFor(opcode).operands;
    std::size_t written = 0;
    for (; written < dism::infoOf(opcode).operandCount && isOperand(index + written + 1); ++written) {
      operands[written] = textOf(index + written + 1);
    }
    return {{tokens_[index].span.begin, tokens_[index + written].span.end},
            effectOf(opcode, operands),
            fmt::format("`{}` {}.", formOf(opcode), helpFor(opcode).explanation)};
  }

  const Source& source_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<dism::Token> tokens_;
};

}  // namespace

std::unique_ptr<Document> analyseDism(const Source& source) { return std::make_unique<DismDocument>(source); }

}  // namespace djc::editor
