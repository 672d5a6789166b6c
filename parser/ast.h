// The syntax tree. Expressions live in one vector and refer to each other by id; each kind has only its own fields.
//
// The tree says what was written and no more. What a name means, and each expression's type, are in the checker's
// side tables (typecheck/checked_program.h). Parentheses make no node.
//
// A program with a syntax error still has a tree, for editors. In it, a statement that could not be parsed is an
// Error node, a name that could not be read is spelt "", and a body may be empty. No stage after the checker sees one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "support/ids.h"
#include "support/source.h"

namespace djc {

// The parser refuses an expression whose tree is deeper, since every later stage recurses over it.
constexpr std::uint32_t kTreeDepthLimit = 20'000;

}  // namespace djc

namespace djc::ast {

enum class ExprId : std::uint32_t {};  // Indexes Program::exprs.
enum class Symbol : std::uint32_t {};  // Indexes Program::spellings. Equal spellings have equal symbols.

constexpr Symbol kObjectSymbol{0};  // "Object", whether or not the program mentions it.

struct Name {
  Symbol symbol{};
  Span span;
};

// A run of Program::listItems: the expressions of a block, or the arguments of a call.
struct ExprList {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

enum class BinaryOperator : std::uint8_t { Plus, Minus, Times, Equal, Less, Greater, And, Or };
enum class UnaryOperator : std::uint8_t { Not, Print, Assert };

struct NatLiteral {
  std::uint32_t value;
};
struct BoolLiteral {
  bool value;
};
struct NullLiteral {};
struct This {};
struct Read {};
struct New {
  Name className;
};
// `name` or `receiver.name`
struct Access {
  std::optional<ExprId> receiver;
  Name name;
};
// `name = value` or `receiver.name = value`
struct Assign {
  std::optional<ExprId> receiver;
  Name name;
  ExprId value;
};
// `name(arguments)` or `receiver.name(arguments)`
struct Call {
  std::optional<ExprId> receiver;
  Name name;
  ExprList arguments;
};
struct Unary {
  UnaryOperator op;
  ExprId operand;
};
struct Binary {
  BinaryOperator op;
  ExprId left;
  ExprId right;
};
struct InstanceOf {
  ExprId operand;
  Name className;
};
struct If {
  ExprId test;
  ExprList thenBlock;
  ExprList elseBlock;
};
struct For {
  ExprId start;
  ExprId test;
  ExprId step;
  ExprList body;
};
struct While {
  ExprId test;
  ExprList body;
};
// A statement with a syntax error, and the whole expressions that were found in it.
struct Error : NullLiteral {
  ExprList parts;
};

struct Expr {
  Span span;
  std::variant<NatLiteral, BoolLiteral, NullLiteral, This, Read, New, Access, Assign, Call, Unary, Binary, InstanceOf,
               If, For, While, Error>
      node;
};

struct TypeName {
  enum class Kind : std::uint8_t { Nat, Bool, Class };
  Kind kind = Kind::Nat;
  Name name;  // For nat and bool, only its span counts.
};

struct Variable {
  TypeName type;
  Name name;
};

struct Body {
  std::vector<Variable> locals;
  ExprList exprs;
  Span span;  // From brace to brace.
};

struct Method {
  bool isFinal = false;
  TypeName result;
  Name name;
  std::vector<Variable> parameters;
  Body body;
};

struct Class {
  bool isFinal = false;
  Name name;
  Name superclass;
  std::vector<Variable> statics;
  std::vector<Variable> fields;
  std::vector<Method> methods;
  Span span;
};

struct Program {
  std::vector<Class> classes;
  Body main;

  IdVector<ExprId, Expr> exprs;
  std::vector<ExprId> listItems;
  IdVector<Symbol, std::string> spellings;

  const Expr& operator[](ExprId id) const { return exprs[id]; }
  std::span<const ExprId> operator[](ExprList list) const { return {listItems.data() + list.first, list.count}; }

  // Calls `visit` with each expression directly below a node, in source order.
  template <typename Node>
  void forEachChild(const Node& node, const auto& visit) const {
    [[maybe_unused]] const auto visitAll = [&](ExprList list) {
      for (const ExprId item : (*this)[list]) visit(item);
    };
    if constexpr (requires { node.receiver; }) {
      if (node.receiver) visit(*node.receiver);
    }
    if constexpr (std::is_same_v<Node, Assign>) visit(node.value);
    if constexpr (std::is_same_v<Node, Call>) visitAll(node.arguments);
    if constexpr (requires { node.operand; }) visit(node.operand);
    if constexpr (std::is_same_v<Node, Binary>) visit(node.left), visit(node.right);
    if constexpr (std::is_same_v<Node, If>) visit(node.test), visitAll(node.thenBlock), visitAll(node.elseBlock);
    if constexpr (std::is_same_v<Node, For>) visit(node.start), visit(node.test), visit(node.step), visitAll(node.body);
    if constexpr (std::is_same_v<Node, While>) visit(node.test), visitAll(node.body);
    if constexpr (std::is_same_v<Node, Error>) visitAll(node.parts);
  }

  void forEachChildOf(ExprId id, const auto& visit) const {
    std::visit([&](const auto& node) { this->forEachChild(node, visit); }, exprs[id].node);
  }

  // The node, if the expression is of that kind.
  template <typename Node>
  const Node* as(ExprId id) const {
    return std::get_if<Node>(&exprs[id].node);
  }
};

}  // namespace djc::ast
