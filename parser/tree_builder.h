// Builds the tree for the grammar's actions.
//
// An LR parser meets the parts of a construct before it knows the whole. So the builder gathers locals, members and
// the items of lists as they come, and the action for the whole takes what has been gathered. After a syntax
// error the whole never comes, and the action for the broken construct takes the parts instead.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "parser/ast.h"
#include "support/diagnostics.h"

namespace djc::parsing {

#ifdef __wasm__
// The later stages must fit in a browser's own stack. That may be half a megabyte, and a level can take 600 bytes.
constexpr std::uint32_t kDepthLimit = 500;
#else
constexpr std::uint32_t kDepthLimit = kTreeDepthLimit;
#endif

// No level of a tree holds more than ten symbols on the parser's stack. Parentheses hold one and make no level.
constexpr std::size_t kParserStackLimit = std::size_t{kDepthLimit} * 12;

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
  ast::Variable variable(ast::TypeName type, ast::Name name) { return lastVariable_ = {type, name}; }

  template <typename Node>
  ast::ExprId add(Span span, const Node& node) {
    const std::uint32_t height = 1 + heightBelow(node);
    if (height > kDepthLimit) throw TooDeep{span};
    heights_.push_back(static_cast<std::uint16_t>(height));
    dropFrom(parentless_, span.begin);
    parentless_.push_back(program_.exprs.add({span, node}));
    return parentless_.back();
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
  void beginMethod(bool isFinal, const ast::Variable& resultAndName);
  void addMethod();
  void beginClass(bool isFinal, ast::Name name);
  void addClass(ast::Name superclass, Span span);
  void addMain() { program_.main = std::move(method_.body); }

  // Each of these takes the span of a construct that has a syntax error, and keeps what was understood of it.
  OpenList appendError(OpenList list, Span span);
  OpenList openListWithError(Span span);
  OpenList appendBrokenLocal(OpenList list, Span span);
  void addBrokenMember(Span span);
  void addBrokenClass(Span span);

  ast::Program finish() { return std::move(program_); }

 private:
  ast::Symbol intern(std::string_view spelling);
  ast::Name missingName(Span construct) { return name({construct.begin, construct.begin}); }
  std::optional<ast::Variable> variableBeginning(Span span) const;

  // Pops the expressions that begin at or after the offset.
  void dropFrom(std::vector<ast::ExprId>& stack, std::uint32_t offset) const {
    while (!stack.empty() && program_[stack.back()].span.begin >= offset) stack.pop_back();
  }

  std::uint32_t heightBelow(const auto& node) const {
    std::uint32_t height = 0;
    program_.forEachChild(node, [&](ast::ExprId child) { height = std::max<std::uint32_t>(height, heights_[child]); });
    return height;
  }

  const Source& source_;
  ast::Program program_;
  ast::Class class_;
  ast::Method method_;
  ast::Variable lastVariable_;
  std::vector<ast::ExprId> openItems_;
  std::vector<ast::ExprId> parentless_;  // In source order. An Error node adopts those that lie within it.
  IdVector<ast::ExprId, std::uint16_t> heights_;
  std::unordered_map<std::string_view, ast::Symbol> symbols_;
};

}  // namespace djc::parsing
