// Prints a compiled program for people to read: each source line stands as a comment above the code that it became.
//
// The text is plain ASCII whatever the source holds, and ends in a newline, as the course's simulator needs.
#include <algorithm>
#include <charconv>

#include "codegen/codegen.h"

namespace djc {
namespace {

constexpr std::size_t kIndent = 10;  // Room for a label such as `#Back12:`.
// A line may be quoted many times, so a long one is cut. Otherwise the text could grow as the square of the source.
constexpr std::size_t kLongestComment = 100;

bool isBlank(char byte) { return byte == ' ' || byte == '\t'; }

class TextWriter {
 public:
  // If `spans` is given, it gets the source of each line of the text.
  TextWriter(const CompiledProgram& compiled, const Source& source, std::vector<Span>* spans)
      : program_(compiled.program),
        debug_(compiled.debug),
        source_(source),
        spans_(spans),
        labels_(program_.code.size()) {
    for (const dism::Label& label : program_.labels) labels_[label.address] = &label.name;
  }

  std::string write() && {
    constexpr std::size_t kUsualLine = 32;
    text_.reserve(program_.code.size() * kUsualLine);
    text_ += "; Register 0 always holds 1. So `beq 0 0` jumps, `mul d s 0` copies, and `lod d 0 i` reads word i + 1.";
    endLine({});
    auto method = debug_.methods.begin();
    for (dism::Word address = 0; address < program_.code.size(); ++address) {
      if (method != debug_.methods.end() && (address == method->entry || address == method->end)) {
        if (address == method->end) ++method;
        endLine({});
        quoted_ = {};
      }
      const Span span = debug_.instructions[address].origin.span;
      if (!span.empty() && (span.begin < quoted_.begin || span.begin >= quoted_.end)) quote(source_.lineOf(span.begin));
      writeInstruction(address, span);
    }
    return std::move(text_);
  }

 private:
  void endLine(Span span) {
    text_ += '\n';
    if (spans_ != nullptr) spans_->push_back(span);
  }

  // Without its comment, the line holds only DJ's own characters.
  void quote(std::uint32_t line) {
    quoted_ = source_.spanOfLine(line);
    constexpr std::size_t kLongestSearched = 4 * kLongestComment;  // It leaves room for any sane indentation.
    std::string_view code = source_.text(quoted_).substr(0, kLongestSearched);
    code = code.substr(0, code.find("//"));
    while (!code.empty() && isBlank(code.front())) code.remove_prefix(1);
    while (!code.empty() && isBlank(code.back())) code.remove_suffix(1);
    text_.append("; ").append(std::to_string(line)).append(": ");
    const std::size_t start = text_.size();
    text_ += code.substr(0, kLongestComment);
    std::replace_if(
        text_.begin() + static_cast<std::ptrdiff_t>(start), text_.end(),
        [](char byte) { return byte < ' ' || byte > '~'; }, ' ');
    if (code.size() > kLongestComment) text_ += "...";
    endLine(quoted_);
  }

  // Returns the width that it took up on the instruction's line.
  std::size_t writeLabel(const std::string& name, Span span) {
    text_.append("#").append(name).append(":");
    if (name.size() + 2 < kIndent) return name.size() + 2;
    endLine(span);
    return 0;
  }

  // The line is put together in a buffer, because most of a large -O0 compile is spent here.
  void writeInstruction(dism::Word address, Span span) {
    const dism::Instruction& instruction = program_.code[address];
    const dism::OpcodeInfo& info = dism::infoOf(instruction.opcode);
    const std::size_t indent = kIndent - (labels_[address] != nullptr ? writeLabel(*labels_[address], span) : 0);
    std::array<char, 64> buffer{};
    char* end = std::ranges::copy(info.name, std::fill_n(buffer.data(), indent, ' ')).out;
    const std::string* label = nullptr;  // Only ever the last operand.
    for (unsigned index = 0; index < info.operandCount; ++index) {
      *end++ = ' ';
      if ((instruction.labelOperands >> index & 1U) != 0) {
        *end++ = '#';
        label = labels_[static_cast<dism::Word>(instruction.operands[index])];
      } else {
        end = std::to_chars(end, buffer.data() + buffer.size(), instruction.operands[index]).ptr;
      }
    }
    text_.append(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
    if (label != nullptr) text_ += *label;
    endLine(span);
  }

  const dism::Program& program_;
  const DebugInfo& debug_;
  const Source& source_;
  std::vector<Span>* spans_;
  std::vector<const std::string*> labels_;  // By address.
  std::string text_;
  Span quoted_;  // The source line that was last written.
};

}  // namespace

std::string toDismText(const CompiledProgram& compiled, const Source& source) {
  return TextWriter(compiled, source, nullptr).write();
}

std::vector<ListingLine> listDism(const CompiledProgram& compiled, const Source& source) {
  std::vector<Span> spans;
  const std::string text = TextWriter(compiled, source, &spans).write();
  std::vector<ListingLine> lines;
  lines.reserve(spans.size());
  std::size_t start = 0;
  for (const Span span : spans) {
    const std::size_t end = text.find('\n', start);
    lines.push_back({text.substr(start, end - start), span});
    start = end + 1;
  }
  return lines;
}

}  // namespace djc
