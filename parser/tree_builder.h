// Builds the tree for the grammar's actions.
//
// An LR parser meets the parts of a construct before it knows the whole. So the builder gathers locals, members and
// the items of lists as they come, and the action for the whole takes what has been gathered.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "parser/ast.h"
#include "support/diagnostics.h"

namespace djc::parsing {

// No level of a tree holds more than ten symbols on the parser's stack. Parentheses hold one and make no level.
constexpr std::size_t kParserStackLimit = std::size_t{kTreeDepthLimit} * 12;

// Thrown to end the parse.
struct TooDeep {
  Span span;

  Diagnostic explain() const;
};

// A list of expressions that is still being parsed: where it begins on the builder's stack of items.
enum class OpenList : std::uint32_t {};

class TreeBuilder {
 public:
  explicit TreeBuilder(const Source& source);

  ast::Name name(Span span);
  ast::ExprId number(Span span);

  template <typename Node>
  ast::ExprId add(Span span, const Node& node) {
    const std::uint32_t height = 1 + heightBelow(node);
    if (height > kTreeDepthLimit) throw TooDeep{span};
    heights_.push_back(static_cast<std::uint16_t>(height));
    return program_.exprs.add({span, node});
  }

  OpenList openList() const { return static_cast<OpenList>(openItems_.size()); }
  OpenList append(OpenList list, ast::ExprId item) {
    openItems_.push_back(item);
    return list;
  }
  ast::ExprList close(OpenList list);

  void addLocal(const ast::Variable& variable) { method_.body.locals.push_back(variable); }
  void addParameter(const ast::Variable& variable) { method_.parameters.push_back(variable); }
  void addStatic(const ast::Variable& variable) { class_.statics.push_back(variable); }
  void addField(const ast::Variable& variable) { class_.fields.push_back(variable); }
  void setBody(OpenList exprs, Span span);
  void addMethod(bool isFinal, const ast::Variable& resultAndName);
  void addClass(bool isFinal, ast::Name name, ast::Name superclass, Span span);
  void addMain() { program_.main = std::move(method_.body); }

  ast::Program finish() { return std::move(program_); }

 private:
  ast::Symbol intern(std::string_view spelling);
  std::uint32_t& slotFor(std::string_view spelling);

  std::uint32_t heightBelow(const auto& node) const {
    std::uint32_t height = 0;
    program_.forEachChild(node, [&](ast::ExprId child) { height = std::max<std::uint32_t>(height, heights_[child]); });
    return height;
  }

  const Source& source_;
  ast::Program program_;
  ast::Class class_;
  ast::Method method_;
  std::vector<ast::ExprId> openItems_;
  IdVector<ast::ExprId, std::uint16_t> heights_;
  std::vector<std::uint32_t> symbolSlots_;  // A hash table with linear probing: a symbol plus one, or 0 if free.
};

}  // namespace djc::parsing
