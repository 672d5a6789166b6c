// Prints the stack machine's code for a student to read:
//
//     ; 3: x + 1
//               lod 2 6 1           ; pop the right operand
//
// The text is plain ASCII whatever the source holds, as the course's simulator needs.
#include <fmt/format.h>

#include <algorithm>

#include "codegen/course/stack_machine.h"

namespace djc::course {
namespace {

constexpr std::size_t kLabelWidth = 18;
constexpr std::size_t kInstructionWidth = 24;
constexpr std::size_t kLongestQuotation = 72;

const dism::Label* labelAt(const dism::Program& program, dism::Word address) {
  const auto found = std::ranges::lower_bound(program.labels, address, {}, &dism::Label::address);
  return found != program.labels.end() && found->address == address ? &*found : nullptr;
}

std::string withLabel(const dism::Label* label, const std::string& text) {
  return fmt::format("{:{}} {}", label != nullptr ? "#" + label->name + ":" : "", kLabelWidth - 1, text);
}

std::string lineAt(const StackCode& code, dism::Word address) {
  const dism::Program& program = code.compiled.program;
  const dism::Instruction& instruction = program.code[address];
  const dism::OpcodeInfo& info = dism::infoOf(instruction.opcode);
  std::string text(info.name);
  for (unsigned index = 0; index < info.operandCount; ++index) {
    const std::int32_t operand = instruction.operands[index];
    const bool isLabel = (instruction.labelOperands >> index & 1U) != 0;
    text += isLabel ? " #" + labelAt(program, static_cast<dism::Word>(operand))->name : " " + std::to_string(operand);
  }
  const std::string& comment = code.comments[address];
  if (!comment.empty()) text = fmt::format("{:{}} ; {}", text, kInstructionWidth - 1, comment);
  return withLabel(labelAt(program, address), text);
}

// The start of a construct's text. Without its comment, a line holds only DJ's own characters.
std::string quotation(const Source& source, Span span) {
  const std::string_view whole = source.text(span);
  std::string_view start = whole.substr(0, kLongestQuotation);
  start = start.substr(0, std::min(start.find_first_of("\r\n"), start.find('/')));
  std::string text(start);
  std::ranges::replace_if(
      text, [](char byte) { return byte < ' '; }, ' ');
  return start.size() < whole.size() ? text + " ..." : text;
}

Span spanAt(const StackCode& code, dism::Word address) { return code.compiled.debug.instructions[address].origin.span; }

bool isWithin(Span inner, Span outer) { return !inner.empty() && outer.begin <= inner.begin && inner.end <= outer.end; }

}  // namespace

std::vector<ListingLine> list(const StackCode& code, const Source& source) {
  std::vector<ListingLine> lines = {
      {"; R[0] is 0, R[5] is the heap pointer (HP), R[6] the stack pointer (SP) and R[7] the frame pointer (FP)."},
      {"; Each expression pushes one word, its value. The top of the stack is M[SP + 1]."}};
  Span quoted;
  for (dism::Word address = 0; address < code.comments.size(); ++address) {
    const Span span = spanAt(code, address);
    if (span != quoted) {
      lines.push_back(
          {span.empty() ? "" : fmt::format("; {}: {}", source.lineOf(span.begin), quotation(source, span)), span});
    }
    quoted = span;
    lines.push_back({lineAt(code, address), span});
  }
  return lines;
}

std::vector<std::string> listConstruct(const StackCode& code, const Source& source, Span span) {
  std::vector<std::string> lines;
  Span parts;                                 // What the instructions since the last line were made for.
  const dism::Label* labelOfParts = nullptr;  // The construct may jump to it.
  for (dism::Word address = 0; address < code.comments.size(); ++address) {
    const Span own = spanAt(code, address);
    if (own != span && isWithin(own, span)) {
      if (parts.empty()) labelOfParts = labelAt(code.compiled.program, address);
      parts = parts.empty() ? own : Span{std::min(parts.begin, own.begin), std::max(parts.end, own.end)};
      continue;
    }
    if (!parts.empty()) lines.push_back(withLabel(labelOfParts, "; the code for " + quotation(source, parts)));
    parts = {};
    if (own == span) lines.push_back(lineAt(code, address));
  }
  return lines;
}

}  // namespace djc::course
