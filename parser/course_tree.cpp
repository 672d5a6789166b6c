// Each function here is one row of the table of nodes in docs/djc.md.
#include "parser/course_tree.h"

#include <array>
#include <string>

namespace djc {
namespace {

using namespace ast;

class CourseTreeWalker {
 public:
  CourseTreeWalker(const Program& tree, const Edition& edition, const std::function<void(const CourseNode&)>& visit)
      : tree_(tree), edition_(edition), visit_(visit) {}

  void walkProgram() {
    const Span main = tree_.main.span;
    branch("PROGRAM", {tree_.classes.empty() ? main.begin : tree_.classes.front().span.begin, main.end}, [&] {
      list("CLASS_DECL_LIST", tree_.classes, main.begin, [&](const Class& item) { walk(item); });
      walk(tree_.main);
    });
  }

 private:
  void leaf(std::string_view kind, Span span, std::string_view value = "") { visit_({depth_, kind, value, span}); }

  void branch(std::string_view kind, Span span, const auto& walkChildren) {
    leaf(kind, span);
    ++depth_;
    walkChildren();
    --depth_;
  }

  static Span spanOf(const Class& declaration) { return declaration.span; }
  static Span spanOf(const Method& method) { return {method.result.name.span.begin, method.body.span.end}; }
  static Span spanOf(const Variable& variable) { return {variable.type.name.span.begin, variable.name.span.end}; }
  Span spanOf(ExprId id) const { return tree_[id].span; }

  // An empty list is placed at `emptyAt`.
  void list(std::string_view kind, const auto& items, std::uint32_t emptyAt, const auto& walkItem) {
    const Span span =
        items.empty() ? Span{emptyAt, emptyAt} : Span{spanOf(items.front()).begin, spanOf(items.back()).end};
    branch(kind, span, [&] {
      for (const auto& item : items) walkItem(item);
    });
  }

  void variables(std::string_view listKind, std::string_view kind, const std::vector<Variable>& items,
                 std::uint32_t emptyAt) {
    list(listKind, items, emptyAt, [&](const Variable& item) { branch(kind, spanOf(item), [&] { walk(item); }); });
  }

  std::string_view withFinality(bool isFinal, std::string_view nonfinalKind) const {
    const std::string_view dropped = !edition_.has(Feature::Final) ? "NONFINAL_" : isFinal ? "NON" : "";
    return nonfinalKind.substr(dropped.size());
  }

  void walk(const Class& declaration) {
    branch(withFinality(declaration.isFinal, "NONFINAL_CLASS_DECL"), declaration.span, [&] {
      const std::uint32_t start = declaration.superclass.span.end;
      walk(declaration.name);
      walkClassName(declaration.superclass);
      if (edition_.has(Feature::Static)) {
        variables("STATIC_VAR_DECL_LIST", "STATIC_VAR_DECL", declaration.statics, start);
      }
      variables("VAR_DECL_LIST", "VAR_DECL", declaration.fields, start);
      list("METHOD_DECL_LIST", declaration.methods, declaration.span.end, [&](const Method& item) { walk(item); });
    });
  }

  void walk(const Method& method) {
    branch(withFinality(method.isFinal, "NONFINAL_METHOD_DECL"), spanOf(method), [&] {
      walk(Variable{method.result, method.name});
      if (edition_.has(Feature::ParameterLists)) {
        variables("PARAM_DECL_LIST", "PARAM_DECL", method.parameters, method.name.span.end);
      } else {
        walk(method.parameters.front());
      }
      walk(method.body);
    });
  }

  void walk(const Body& body) {
    variables("VAR_DECL_LIST", "VAR_DECL", body.locals, body.span.begin);
    walk(body.exprs);
  }

  void walk(const Variable& variable) {
    if (variable.type.kind == TypeName::Kind::Class) {
      walkClassName(variable.type.name);
    } else {
      leaf(variable.type.kind == TypeName::Kind::Nat ? "NAT_TYPE" : "BOOL_TYPE", variable.type.name.span);
    }
    walk(variable.name);
  }

  void walk(const Name& name) { leaf("AST_ID", name.span, tree_.spellings[name.symbol]); }

  void walkClassName(const Name& name) {
    if (name.symbol == kObjectSymbol && edition_.has(Feature::ObjectKeyword)) return leaf("OBJ_TYPE", name.span);
    walk(name);
  }

  void walk(ExprList exprs, std::string_view kind = "EXPR_LIST", std::uint32_t emptyAt = 0) {
    list(kind, tree_[exprs], emptyAt, [&](ExprId item) { walk(item); });
  }

  void walk(ExprId id) {
    std::visit([&](const auto& node) { this->walk(spanOf(id), node); }, tree_[id].node);
  }

  void walk(std::optional<ExprId> receiver) {
    if (receiver) walk(*receiver);
  }

  void parts(std::string_view kind, Span span, const auto&... children) {
    branch(kind, span, [&] { (walk(children), ...); });
  }

  void walk(Span span, const NatLiteral& node) { leaf("NAT_LITERAL_EXPR", span, std::to_string(node.value)); }
  void walk(Span span, const BoolLiteral& node) { leaf(node.value ? "TRUE_LITERAL_EXPR" : "FALSE_LITERAL_EXPR", span); }
  void walk(Span span, const NullLiteral&) { leaf("NULL_EXPR", span); }
  void walk(Span span, const This&) { leaf("THIS_EXPR", span); }
  void walk(Span span, const Read&) { leaf("READ_EXPR", span); }
  void walk(Span span, const New& node) {
    branch("NEW_EXPR", span, [&] { walkClassName(node.className); });
  }
  void walk(Span span, const Access& node) {
    parts(node.receiver ? "DOT_ID_EXPR" : "ID_EXPR", span, node.receiver, node.name);
  }
  void walk(Span span, const Assign& node) {
    parts(node.receiver ? "DOT_ASSIGN_EXPR" : "ASSIGN_EXPR", span, node.receiver, node.name, node.value);
  }
  void walk(Span span, const Call& node) {
    branch(node.receiver ? "DOT_METHOD_CALL_EXPR" : "METHOD_CALL_EXPR", span, [&] {
      walk(node.receiver);
      walk(node.name);
      if (edition_.has(Feature::ParameterLists)) return walk(node.arguments, "ARG_LIST", span.end);
      walk(tree_[node.arguments].front());
    });
  }
  void walk(Span span, const Unary& node) {
    static constexpr std::array<std::string_view, 3> kKinds = {"NOT_EXPR", "PRINT_EXPR", "ASSERT_EXPR"};
    parts(kKinds[static_cast<std::size_t>(node.op)], span, node.operand);
  }
  void walk(Span span, const Binary& node) {
    static constexpr std::array<std::string_view, 8> kKinds = {"PLUS_EXPR",     "MINUS_EXPR",     "TIMES_EXPR",
                                                               "EQUALITY_EXPR", "LESS_THAN_EXPR", "GREATER_THAN_EXPR",
                                                               "AND_EXPR",      "OR_EXPR"};
    parts(kKinds[static_cast<std::size_t>(node.op)], span, node.left, node.right);
  }
  void walk(Span span, const InstanceOf& node) {
    branch("INSTANCEOF_EXPR", span, [&] {
      walk(node.operand);
      walkClassName(node.className);
    });
  }
  void walk(Span span, const If& node) { parts("IF_THEN_ELSE_EXPR", span, node.test, node.thenBlock, node.elseBlock); }
  void walk(Span span, const For& node) { parts("FOR_EXPR", span, node.start, node.test, node.step, node.body); }
  void walk(Span span, const While& node) { parts("WHILE_EXPR", span, node.test, node.body); }
  void walk(Span span, const Error& node) { parts("ERROR", span, node.parts); }

  const Program& tree_;
  const Edition& edition_;
  const std::function<void(const CourseNode&)>& visit_;
  std::uint32_t depth_ = 0;
};

}  // namespace

void walkCourseTree(const Program& tree, const Edition& edition, const std::function<void(const CourseNode&)>& visit) {
  CourseTreeWalker(tree, edition, visit).walkProgram();
}

}  // namespace djc
