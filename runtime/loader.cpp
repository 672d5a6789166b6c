// A scanner and parser for DISM in one pass, then a second pass that turns labels into addresses.
//
//     program     = (label ":")? instruction ...
//     instruction = opcode operand ...          with as many operands as the opcode takes
//     operand     = "-"? digit ... | label
#include "runtime/loader.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

#include "runtime/engines/operation.h"
#include "support/text.h"

namespace djc::dism {
namespace {

enum class TokenKind : std::uint8_t { Opcode, Number, Label, Colon, Illegal, End };

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;
  Opcode opcode{};
};

constexpr bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool isLetterOrDigit(char byte) { return isDigit(byte) || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z'); }

class Scanner {
 public:
  Scanner(std::string_view text, BranchSet branches) : text_(text), branches_(branches) {}

  Token next() {
    skipBlanksAndComments();
    const std::uint32_t begin = offset_;
    Token token;
    token.kind = scan(token.opcode);
    token.span = {begin, offset_};
    return token;
  }

 private:
  char at(std::uint32_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

  template <typename Predicate>
  void skipWhile(Predicate belongs) {
    while (offset_ < text_.size() && belongs(text_[offset_])) ++offset_;
  }

  void skipBlanksAndComments() {
    while (true) {
      skipWhile([](char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; });
      if (at(offset_) != ';') return;
      skipWhile([](char byte) { return byte != '\n' && byte != '\r'; });
    }
  }

  TokenKind scan(Opcode& opcode) {
    if (offset_ == text_.size()) return TokenKind::End;
    const char first = text_[offset_++];
    if (isDigit(first) || (first == '-' && isDigit(at(offset_)))) {
      skipWhile(isDigit);
      return TokenKind::Number;
    }
    if (first == '#' && isLetterOrDigit(at(offset_))) {
      skipWhile(isLetterOrDigit);
      return TokenKind::Label;
    }
    if (first == ':') return TokenKind::Colon;
    for (std::size_t index = 0; index < kOpcodes.size(); ++index) {
      const std::string_view name = kOpcodes[index].name;
      opcode = static_cast<Opcode>(index);
      if (name[0] != first || name[1] != at(offset_) || name[2] != at(offset_ + 1) || !isAllowed(opcode)) continue;
      offset_ += 2;
      return TokenKind::Opcode;
    }
    return TokenKind::Illegal;
  }

  bool isAllowed(Opcode opcode) const {
    return !(opcode == Opcode::Blt && branches_ == BranchSet::OnlyBgt) &&
           !(opcode == Opcode::Bgt && branches_ == BranchSet::OnlyBlt);
  }

  std::string_view text_;
  BranchSet branches_;
  std::uint32_t offset_ = 0;
};

// Names the likely cause of an illegal character at the start of `span`, and widens the span to show it.
Remark explainIllegal(std::string_view text, Span span) {
  const std::string_view rest = text.substr(span.begin);
  if (auto cause = explainPastedCharacter(rest)) return {span, std::move(*cause)};
  const auto wordLength = static_cast<std::uint32_t>(std::ranges::find_if_not(rest, isLetterOrDigit) - rest.begin());
  const std::string_view word = rest.substr(0, std::min<std::uint32_t>(wordLength, 40));
  if (word.empty()) {
    if (rest[0] == '_') return {span, "a label may hold only letters and digits"};
    if (rest[0] == '#') return {span, "a label needs a letter or digit right after `#`"};
    if (rest[0] == ',') return {span, "operands are separated by spaces, not commas"};
    if (rest[0] == '/') return {span, "a comment starts with `;`"};
    return {span, "this character cannot appear outside a comment"};
  }
  span.end = span.begin + wordLength;
  if (word == "blt" || word == "bgt") return {span, fmt::format("`{}` is the branch of another edition", word)};
  return {span, fmt::format("`{}` is not an opcode; opcodes are lower case, and a label starts with `#`", word)};
}

// Finds the first definition of a label. With half a million labels, std::unordered_map took half of the load.
class LabelTable {
 public:
  LabelTable(const Source& source, const std::vector<Span>& definitions)
      : source_(source), definitions_(definitions), slots_(std::bit_ceil(2 * definitions.size() + 1)) {}

  // Gives the index of the first definition with the same name.
  Word add(Word index) {
    Slot& slot = slotFor(source_.text(definitions_[index]));
    slot.index = std::min(slot.index, index);
    return slot.index;
  }

  std::optional<Word> find(std::string_view name) {
    const Word index = slotFor(name).index;
    return index == kFree ? std::nullopt : std::optional(index);
  }

 private:
  static constexpr Word kFree = UINT32_MAX;
  struct Slot {
    Word hash = 0;
    Word index = kFree;
  };

  Slot& slotFor(std::string_view name) {
    const auto hash = static_cast<Word>(std::hash<std::string_view>()(name));
    for (std::size_t next = hash;; ++next) {
      Slot& slot = slots_[next & (slots_.size() - 1)];
      if (slot.index == kFree) slot.hash = hash;
      if (slot.index == kFree || (slot.hash == hash && source_.text(definitions_[slot.index]) == name)) return slot;
    }
  }

  const Source& source_;
  const std::vector<Span>& definitions_;
  std::vector<Slot> slots_;
};

class Parser {
 public:
  Parser(const Source& source, BranchSet branches) : source_(source), scanner_(source.text(), branches) {}

  LoadResult parse() {
    for (token_ = scanner_.next(); token_.kind != TokenKind::End;) {
      if (!parseInstruction()) return {.error = std::move(result_.error)};
    }
    resolveLabels();
    std::ranges::sort(result_.program.badOperands, {},
                      [](const BadOperand& bad) { return std::pair(bad.address, bad.position); });
    std::ranges::stable_sort(result_.warnings, {}, [](const Remark& remark) { return remark.span.begin; });
    return std::move(result_);
  }

 private:
  struct LabelUse {
    Word address;
    std::uint8_t position;
    Span span;
  };

  Word nextAddress() const { return static_cast<Word>(result_.program.code.size()); }
  Token advance() { return std::exchange(token_, scanner_.next()); }

  bool parseInstruction() {
    if (token_.kind == TokenKind::Label) {
      defineLabel(advance().span);
      if (token_.kind != TokenKind::Colon) return fail("expected `:` after this label, or it is one operand too many");
      advance();
      if (token_.kind == TokenKind::Label) return fail("an instruction may have only one label");
      if (token_.kind == TokenKind::End) return fail("a label must be followed by an instruction");
    }
    if (token_.kind != TokenKind::Opcode) return fail("expected an opcode");
    Span span = token_.span;
    Instruction instruction{.opcode = advance().opcode};
    const OpcodeInfo& info = infoOf(instruction.opcode);
    for (std::uint8_t position = 0; position < info.operandCount; ++position) {
      if (token_.kind != TokenKind::Number && token_.kind != TokenKind::Label) {
        return fail(
            fmt::format("`{}` takes {} operand{}", info.name, info.operandCount, info.operandCount > 1 ? "s" : ""));
      }
      span.end = token_.span.end;
      parseOperand(instruction, position);
    }
    result_.program.code.push_back(instruction);
    result_.spans.push_back(span);
    return true;
  }

  void parseOperand(Instruction& instruction, std::uint8_t position) {
    const Token token = advance();
    if (token.kind == TokenKind::Label) {
      instruction.labelOperands |= 1U << position;
      uses_.push_back({nextAddress(), position, token.span});
      return;
    }
    const std::string_view text = source_.text(token.span);
    std::int64_t value = 0;
    if (std::from_chars(text.begin(), text.end(), value).ec != std::errc() || value < INT32_MIN || value > UINT32_MAX) {
      return addBadOperand({nextAddress(), position, token.span}, "this number does not fit in 32 bits");
    }
    setOperand(instruction, position, static_cast<Word>(value), token.span);
  }

  void setOperand(Instruction& instruction, std::uint8_t position, Word value, Span span) {
    instruction.operands[position] = static_cast<std::int32_t>(value);
    if (!isValidOperand(instruction.opcode, position, value)) {
      const bool isRegister = operandKindsOf(instruction.opcode)[position] == 'r';
      result_.warnings.push_back(
          {span, isRegister ? "a register must be from 0 to 7" : "this operand must be from 0 to 2147483647"});
    }
  }

  void addBadOperand(const LabelUse& use, std::string message) {
    result_.program.badOperands.push_back({use.address, use.position, std::string(source_.text(use.span))});
    result_.warnings.push_back({use.span, std::move(message)});
  }

  void defineLabel(Span span) {
    const std::string_view name = source_.text(span).substr(1);
    result_.program.labels.push_back({nextAddress(), std::string(name)});
    definitions_.push_back(span);
  }

  void resolveLabels() {
    LabelTable table(source_, definitions_);
    for (Word index = 0; index < definitions_.size(); ++index) {
      const Word first = table.add(index);
      if (first == index) continue;
      result_.warnings.push_back(
          {definitions_[index], fmt::format("this label is already defined on line {}, which is the one that counts",
                                            source_.lineOf(definitions_[first].begin))});
    }
    Program& program = result_.program;
    for (const LabelUse& use : uses_) {
      if (const std::optional<Word> index = table.find(source_.text(use.span))) {
        setOperand(program.code[use.address], use.position, program.labels[*index].address, use.span);
      } else {
        addBadOperand(use, "no instruction has this label");
      }
    }
  }

  bool fail(std::string message) {
    const std::uint32_t line = source_.lineOf(token_.span.begin);
    const std::string_view text = source_.text(token_.span);
    if (token_.kind == TokenKind::Illegal) {
      result_.error = {fmt::format("Lex error on line {}: Illegal character {}", line, text),
                       explainIllegal(source_.text(), token_.span)};
    } else {
      result_.error = {fmt::format("Syntax error on line {} at token {}\nExiting simulator.", line, text),
                       {token_.span, std::move(message)}};
    }
    if (auto cause = explainWrongEncoding(source_.text())) result_.error->remark = {{}, std::move(*cause)};
    return false;
  }

  const Source& source_;
  Scanner scanner_;
  Token token_;
  LoadResult result_;
  std::vector<Span> definitions_;  // Of each of the program's labels.
  std::vector<LabelUse> uses_;
};

}  // namespace

LoadResult load(const Source& source, BranchSet branches) { return Parser(source, branches).parse(); }

}  // namespace djc::dism
