// Questions about code that is still being typed: what may come next, and which call the cursor is in.
//
// Such code seldom parses, so its shape is read from the tokens before the cursor. The tree is needed only for the
// type of what stands before a dot, and it has that even inside an Error node.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "editor/language/document.h"
#include "lexer/token.h"
#include "typecheck/checked_program.h"

namespace djc::editor {

class Cursor {
 public:
  Cursor(const CheckedProgram& program, const Source& source, const Edition& edition, std::uint32_t offset);

  std::vector<Completion> completions() const;
  std::optional<Signature> signature() const;
  // The type of the smallest expression that the token under the cursor is part of.
  std::optional<Hover> typeOfExpression() const;

 private:
  TokenKind kindBefore(std::size_t index) const { return index > 0 ? tokens_[index - 1].kind : TokenKind::End; }
  std::optional<ClassId> classSearchedFor(std::size_t name) const;
  std::optional<Signature> signatureOfCall(std::size_t name) const;
  void addMembers(std::optional<ClassId> owner, std::vector<Completion>& completions) const;
  void addClasses(std::vector<Completion>& completions) const;
  void addKeywords(std::vector<Completion>& completions) const;

  const CheckedProgram& program_;
  const SymbolTables& symbols_;
  const Source& source_;
  const Edition& edition_;
  std::uint32_t offset_;
  std::optional<MethodId> method_;
  std::vector<Token> tokens_;  // Those that begin before the cursor, from the start of its method or line.
  Token next_;                 // The one after them.
  bool isInComment_ = false;
};

}  // namespace djc::editor
