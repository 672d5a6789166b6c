// Parses DISM in one pass, and then turns labels into addresses.
//
//     program     = (label ":")? instruction ...
//     instruction = opcode operand ...          with as many operands as the opcode takes
//     operand     = "-"? digit ... | label
//
// Lines mean nothing to the grammar, but people write one instruction a line. So after a mistake the parser uses them
// to find the next instruction, and each mistake is reported once.
#include "runtime/loader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/engines/operation.h"
#include "runtime/loader/label_table.h"
#include "runtime/loader/mistakes.h"
#include "runtime/loader/scanner.h"
#include "support/diagnostics.h"
#include "support/numbers.h"
#include "support/text.h"

namespace djc::dism {
namespace {

// The course's simulator stops at the first token that does not fit the grammar. There must be one.
std::string courseMessageFor(const Source& source, BranchSet branches) {
  Scanner scanner(source.text(), branches);
  Token token = scanner.nextAsTheCourseDoes();
  const auto accept = [&](TokenKind kind) {
    if (token.kind != kind) return false;
    token = scanner.nextAsTheCourseDoes();
    return true;
  };
  const auto acceptInstruction = [&] {
    if (accept(TokenKind::Label) && !accept(TokenKind::Colon)) return false;
    const std::uint8_t operandCount = infoOf(token.opcode).operandCount;
    bool fits = accept(TokenKind::Opcode);
    for (int count = 0; fits && count < operandCount; ++count)
      fits = accept(TokenKind::Number) || accept(TokenKind::Label);
    return fits;
  };
  while (acceptInstruction()) continue;

  const std::uint32_t line = source.lineOf(token.span.begin);
  const std::string_view text = source.text(token.span);
  if (token.kind == TokenKind::Illegal) return fmt::format("Lex error on line {}: Illegal character {}", line, text);
  return fmt::format("Syntax error on line {} at token {}\nExiting simulator.", line, text);
}

void sortByPlace(std::vector<Remark>& remarks) {
  std::ranges::stable_sort(remarks, {}, [](const Remark& remark) { return remark.span.begin; });
}

class Parser {
 public:
  Parser(const Source& source, BranchSet branches)
      : source_(source), branches_(branches), scanner_(source.text(), branches) {}

  LoadResult parse() {
    advance();
    advance();
    while (token_.kind != TokenKind::End && !hasTooManyErrors()) parseInstruction();
    if (!hasTooManyErrors()) resolveLabels();
    std::ranges::sort(result_.program.badOperands, {},
                      [](const BadOperand& bad) { return std::pair(bad.address, bad.position); });
    sortByPlace(result_.warnings);
    if (!errors_.empty()) result_.error = collectErrors();
    return std::move(result_);
  }

 private:
  struct Operand {
    Word address;
    std::uint8_t position;
    Span span;
  };

  // ---- Tokens ----

  // A comma or a foreign comment is reported here, and the rest of the parser never sees it.
  Token scan() {
    bool startsLine = false;
    for (Token token = scanner_.next();; token = scanner_.next()) {
      token.startsLine = startsLine = startsLine || token.startsLine;
      if (token.kind != TokenKind::Comma && token.kind != TokenKind::ForeignComment) return token;
      if (hasTooManyErrors()) return {};
      if (token.kind == TokenKind::ForeignComment) {
        errors_.push_back(explainForeignComment(source_, token.span));
      } else if (token.span.begin >= commasReportedUntil_) {
        errors_.push_back(explainComma(source_, token.span));
        commasReportedUntil_ = errors_.back().fix->span.end;
      }
    }
  }

  Token advance() { return std::exchange(token_, std::exchange(following_, scan())); }

  bool isAtLabelDefinition() const { return following_.kind == TokenKind::Colon && token_.kind != TokenKind::Colon; }

  // A word on a new line is more likely a misspelt opcode.
  bool isAtOperand() const {
    if (token_.kind == TokenKind::Number) return true;
    if (isAtLabelDefinition()) return false;
    return token_.kind == TokenKind::Label || (token_.kind == TokenKind::Malformed && !token_.startsLine);
  }

  bool isAtOperandOnThisLine() const { return !token_.startsLine && isAtOperand(); }

  // ---- Instructions ----

  Word nextAddress() const { return static_cast<Word>(result_.program.code.size()); }

  void parseInstruction() {
    if (isAtLabel()) parseLabel();
    while (isAtLabel() && !hasTooManyErrors()) {
      errors_.push_back({token_.span, "an instruction may have only one label",
                         "put an instruction that does nothing between the two, such as `mov 0 0` if R[0] holds 0"});
      parseLabel();
    }
    if (token_.kind == TokenKind::Opcode) return parseOperands(token_.opcode);
    if (token_.kind == TokenKind::End) {
      return errors_.push_back({definitions_.back(), "a label must be followed by an instruction"});
    }
    if (token_.kind != TokenKind::Malformed) {
      errors_.push_back(
          {token_.span, fmt::format("expected an opcode, but found {}", quote(source_.text(token_.span)))});
    } else {
      errors_.push_back(explainBadOpcode(source_, token_.span, branches_));
      if (const auto meant = opcodeMeantBy(source_.text(token_.span), branches_)) return parseOperands(*meant);
    }
    advance();
    while (isAtOperandOnThisLine()) advance();
  }

  bool isAtLabel() const { return token_.kind == TokenKind::Label || isAtLabelDefinition(); }

  void parseLabel() {
    const Token label = advance();
    const std::string_view text = source_.text(label.span);
    const bool isWellSpelt = label.kind == TokenKind::Label;
    if (!isWellSpelt) errors_.push_back(explainBadLabel(source_, label.span));
    result_.program.labels.push_back({nextAddress(), isWellSpelt ? std::string(text.substr(1)) : labelNameIn(text)});
    definitions_.push_back(label.span);
    if (token_.kind == TokenKind::Colon) {
      advance();
    } else {
      errors_.push_back({label.span, "expected `:` after this label",
                         fmt::format("write {}", quote(std::string(text) + ":")),
                         Replacement{{label.span.end, label.span.end}, ":"}});
    }
  }

  void parseOperands(Opcode opcode) {
    const std::size_t wanted = infoOf(opcode).operandCount;
    result_.program.code.push_back({.opcode = opcode});
    Span& span = result_.spans.emplace_back(advance().span);
    operands_.clear();
    bool isMiscountCertain = true;  // One bad word, such as `4(6)`, may stand for two operands.
    while (operands_.size() < wanted ? isAtOperand() : isAtSurplusOperand()) {
      const Token token = advance();
      if (operands_.size() < wanted) parseOperand(token, opcode);
      if (token.kind == TokenKind::Malformed && !errors_.back().fix) isMiscountCertain = false;
      operands_.push_back(token.span);
      span.end = token.span.end;
    }
    if (operands_.size() != wanted && isMiscountCertain) {
      errors_.push_back(explainOperandCount(source_, span, opcode, operands_));
    }
    if (token_.kind == TokenKind::Malformed && isAtOperandOnThisLine()) skipTrailingWords();
  }

  bool isAtSurplusOperand() const { return token_.kind != TokenKind::Malformed && isAtOperandOnThisLine(); }

  // They are another instruction if the first is nearly an opcode, and otherwise likely a comment without its `;`.
  void skipTrailingWords() {
    if (opcodeMeantBy(source_.text(token_.span), BranchSet::Both)) return;
    errors_.push_back({token_.span,
                       fmt::format("did not expect {} after the instruction", quote(source_.text(token_.span))),
                       "if this is a comment, start it with `;`"});
    while (token_.kind != TokenKind::End && !token_.startsLine) advance();
  }

  // ---- Operands ----

  void parseOperand(const Token& token, Opcode opcode) {
    const Operand operand{nextAddress() - 1, static_cast<std::uint8_t>(operands_.size()), token.span};
    if (token.kind == TokenKind::Malformed) {
      return errors_.push_back(explainBadOperand(source_, token.span, operandKindsOf(opcode)[operand.position] == 'r'));
    }
    if (token.kind == TokenKind::Label) {
      result_.program.code.back().labelOperands |= 1U << operand.position;
      return labelUses_.push_back(operand);
    }
    const std::optional<std::int64_t> value = toNumber<std::int64_t>(source_.text(token.span));
    if (!value || *value < INT32_MIN || *value > UINT32_MAX) {
      return addBadOperand(operand, {token.span, "this number does not fit in 32 bits"});
    }
    setOperand(operand, static_cast<Word>(*value));
  }

  void setOperand(const Operand& operand, Word value) {
    Instruction& instruction = result_.program.code[operand.address];
    instruction.operands[operand.position] = static_cast<std::int32_t>(value);
    if (isValidOperand(instruction.opcode, operand.position, value)) return;
    const bool isRegister = operandKindsOf(instruction.opcode)[operand.position] == 'r';
    result_.warnings.push_back(
        {operand.span, isRegister ? "a register must be from 0 to 7" : "this operand must be from 0 to 2147483647"});
  }

  void addBadOperand(const Operand& operand, Remark warning) {
    result_.program.badOperands.push_back({operand.address, operand.position, std::string(source_.text(operand.span))});
    result_.warnings.push_back(std::move(warning));
  }

  void resolveLabels() {
    const std::vector<Label>& labels = result_.program.labels;
    LabelTable table(labels);
    for (Word index = 0; index < labels.size(); ++index) {
      const Word first = table.add(index);
      if (first == index) continue;
      result_.warnings.push_back(
          {definitions_[index], fmt::format("this label is already defined on line {}, which is the one that counts",
                                            source_.lineOf(definitions_[first].begin))});
    }
    std::size_t missing = 0;
    for (const Operand& use : labelUses_) {
      if (const std::optional<Word> index = table.find(source_.text(use.span).substr(1))) {
        setOperand(use, labels[*index].address);
      } else {
        // Looking for a near spelling reads every label, so only the first few are given one.
        const std::size_t candidates = ++missing <= Diagnostics::kLimit ? labels.size() : 0;
        addBadOperand(use, explainMissingLabel(source_, use.span, std::span(labels).first(candidates)));
      }
    }
  }

  // ---- Errors ----

  bool hasTooManyErrors() const { return errors_.size() > Diagnostics::kLimit; }

  LoadError collectErrors() {
    LoadError error{courseMessageFor(source_, branches_)};
    if (std::optional<std::string> cause = explainWrongEncoding(source_.text())) {
      error.remarks = {{{}, std::move(*cause)}};
      result_.warnings.clear();
      return error;
    }
    error.hasMore = hasTooManyErrors();
    sortByPlace(errors_);
    errors_.resize(std::min(errors_.size(), Diagnostics::kLimit));
    error.remarks = std::move(errors_);
    return error;
  }

  const Source& source_;
  BranchSet branches_;
  Scanner scanner_;
  Token token_;
  Token following_;
  LoadResult result_;
  std::vector<Remark> errors_;
  std::vector<Span> definitions_;  // Of each of the program's labels.
  std::vector<Operand> labelUses_;
  std::vector<Span> operands_;  // Of the instruction being parsed.
  std::uint32_t commasReportedUntil_ = 0;
};

}  // namespace

LoadResult load(const Source& source, BranchSet branches) { return Parser(source, branches).parse(); }

}  // namespace djc::dism
