// The frame of a pass on the tree. A pass says how to write the nodes that it changes. Every other node is copied from
// the old text with its operands rewritten, so comments and layout survive, and parentheses are added where needed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "reference/precedence.h"
#include "reference/translator/text_editor.h"
#include "typecheck/checked_program.h"

namespace djc::reference {

// The new text of an expression, without any parentheses round it.
struct Phrase {
  std::string text;
  int tightness = kPrimary;
  bool isCopy = false;  // Its outermost operator is as it was.
  bool isOpen = false;  // It ends in an operand that would take in whatever followed, as `a + b = c` does.
};

class Rewriter {
 public:
  // The result is written for `scheme`; by default, that of the edition.
  Rewriter(const Source& source, const Edition& edition, std::optional<Precedence> scheme = std::nullopt);
  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;
  virtual ~Rewriter() = default;

  std::string run();

 protected:
  virtual Phrase rewrite(ast::ExprId id) { return copy(id); }
  // Runs after the expressions have been rewritten.
  virtual void rewriteDeclarations() {}

  const CheckedProgram& program() const { return program_; }
  const ast::Program& tree() const { return program_.tree; }
  bool isValid() const { return isValid_; }
  TextEditor& editor() { return editor_; }

  Phrase copy(ast::ExprId id);
  // The old text of `region`, with the items of a block rewritten.
  std::string copy(Span region, ast::ExprList items);

  // These build new phrases from rewritten ones.
  static std::string operand(const Phrase& phrase, int tightness);
  Phrase binary(const Phrase& left, TokenKind sign, const Phrase& right) const;
  Phrase negation(const Phrase& phrase) const;
  static Phrase choice(const std::string& test, const std::string& yes, std::string_view no);
  // As `binary`, with the line breaks and comments that were round the operator of `old`.
  Phrase binaryLike(const ast::Binary& old, const Phrase& left, TokenKind sign, const Phrase& right) const;
  // DJ has no sequence but the block, so `a; b;` is made an operand as `if (true) { a; b; } else { otherwise; }`.
  Phrase sequence(const std::string& statements, std::string_view otherwise) const;

  // Declares a new local in the body that is being rewritten, and returns its name.
  std::string declareLocal(std::string_view type, const std::string& wish);
  // Where the first expression of a block begins, parentheses included.
  std::uint32_t startOf(ast::ExprList block) const;
  bool isParenthesised(ast::ExprId id) const;

 private:
  void rewriteBody(const ast::Body& body);
  Phrase binary(const Phrase& left, std::string_view before, TokenKind sign, std::string_view after,
                const Phrase& right) const;
  int tightnessOfNode(ast::ExprId id) const;
  int tightnessNeeded(ast::ExprId parent, ast::ExprId child) const;
  bool needsParentheses(ast::ExprId id, const Phrase& phrase, int needed) const;

  Edition edition_;
  Precedence scheme_;
  TextEditor editor_;
  CheckedProgram program_;
  bool isValid_ = false;
  std::uint32_t endOfLocals_ = 0;
};

}  // namespace djc::reference
