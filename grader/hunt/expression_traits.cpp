// The details are those that compilers written in the course are known to get wrong.
#include "grader/hunt/expression_traits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace djc::grader {
namespace {

using ast::ExprId;

// The keyword or operator that an expression is known by. Literals, names and calls have none.
std::string_view spellingOf(const ast::Expr& expr) {
  constexpr std::array<std::string_view, 8> kBinary = {"+", "-", "*", "==", "<", ">", "&&", "||"};
  constexpr std::array<std::string_view, 3> kUnary = {"!", "printNat", "assert"};
  if (const auto* node = std::get_if<ast::Binary>(&expr.node)) return kBinary[static_cast<std::size_t>(node->op)];
  if (const auto* node = std::get_if<ast::Unary>(&expr.node)) return kUnary[static_cast<std::size_t>(node->op)];
  if (const auto* node = std::get_if<ast::BoolLiteral>(&expr.node)) return node->value ? "true" : "false";
  if (std::holds_alternative<ast::NullLiteral>(expr.node)) return "null";
  if (std::holds_alternative<ast::This>(expr.node)) return "this";
  if (std::holds_alternative<ast::Read>(expr.node)) return "readNat";
  if (std::holds_alternative<ast::New>(expr.node)) return "new";
  if (std::holds_alternative<ast::Assign>(expr.node)) return "=";
  if (std::holds_alternative<ast::InstanceOf>(expr.node)) return "instanceof";
  if (std::holds_alternative<ast::If>(expr.node)) return "if";
  if (std::holds_alternative<ast::For>(expr.node)) return "for";
  if (std::holds_alternative<ast::While>(expr.node)) return "while";
  return "";
}

template <typename... Words>
bool isOneOf(std::string_view word, const Words&... words) {
  return ((word == words) || ...);
}

bool isOperator(std::string_view spelling) {
  return isOneOf(spelling, "+", "-", "*", "==", "<", ">", "&&", "||", "!", "instanceof");
}

class Walk {
 public:
  Walk(const ast::Program& tree, const CheckedProgram* checked, const TraitVisitor& visit)
      : tree_(tree), checked_(checked), visit_(visit), hasEffect_(tree.exprs.size()) {}

  void walkBlock(ast::ExprList block, bool isUsed) {
    for (const ExprId item : tree_[block]) walk(item, isUsed && item == tree_[block].back());
  }

 private:
  void walk(ExprId id, bool isUsed) {
    std::visit([&](const auto& node) { walkParts(node, isUsed); }, tree_[id].node);
    current_ = id;
    const std::string_view spelling = spellingOf(tree_[id]);
    if (!spelling.empty()) visit_(id, traitOfSpelling(spelling));
    if (isUsed && isOneOf(spelling, "printNat", "=", "assert", "for", "while")) {
      add(Suspicion::Construct, fmt::format("the value of `{}`", spelling));
    }
    hasEffect_[id] = isOneOf(spelling, "printNat", "readNat", "=", "assert");
    std::visit([this](const auto& node) { describeParts(node); }, tree_[id].node);
    if (checked_ != nullptr) std::visit([this](const auto& node) { describe(node); }, tree_[id].node);
  }

  template <typename Node>
  void walkParts(const Node& node, bool isUsed) {
    if constexpr (requires { node.start; }) walk(node.start, false), walk(node.step, false);
    if constexpr (requires { node.test; }) {
      walk(node.test, true);
    } else {
      tree_.forEachChild(node, [this](ExprId operand) { walk(operand, true); });
    }
    if constexpr (requires { node.thenBlock; }) walkBlock(node.thenBlock, isUsed), walkBlock(node.elseBlock, isUsed);
    if constexpr (requires { node.body; }) walkBlock(node.body, false);
  }

  template <typename Node>
  void describeParts(const Node& node) {
    if constexpr (requires { node.receiver; }) hasEffect_[current_] |= node.receiver.has_value();  // It may be null.
    if constexpr (requires { node.arguments; }) hasEffect_[current_] = true;
    const std::string_view outer = spellingOf(tree_[current_]);
    std::string_view side = "the first";
    tree_.forEachChild(node, [&](ExprId part) {
      hasEffect_[current_] |= hasEffect_[part];
      const std::string_view inner = spellingOf(tree_[part]);
      // No other expression has the type of `null`, so it can be removed only with what holds it.
      if (inner == "null") visit_(current_, traitOfSpelling(inner));
      if ((isOperator(outer) && isOperator(inner)) || (outer == inner && isOneOf(outer, "=", "for", "while"))) {
        visit_(part, {Suspicion::Detail, fmt::format("`{}` as {} part of `{}`", inner, side, outer)});
      }
      side = "a later";
    });
  }

  void describe(const ast::NatLiteral& literal) {
    for (const std::uint32_t bound : {9U, 255U, 65535U}) {
      if (literal.value > bound) addDetail(fmt::format("a number above {}", bound));
    }
  }

  void describe(const ast::New&) {
    if (bound<ClassId>() == kObjectClass) addDetail("`new Object()`");
  }

  void describe(const ast::Access& access) { describeName(access.receiver, "reading"); }

  void describe(const ast::Assign& assign) {
    describeName(assign.receiver, "assigning to");
    describeConversion(assign.value, typeOf(current_), "assigned");
  }

  void describe(const ast::Call& call) {
    const MethodInfo& method = checked_->symbols.methods[bound<MethodId>()];
    add(Suspicion::Scaffold, "a call");
    if (!call.receiver) addDetail("a call without a receiver");
    if (call.receiver && typeOf(*call.receiver).classId != method.owner) addDetail("a call of an inherited method");
    std::uint32_t index = 0;
    for (const ExprId argument : tree_[call.arguments]) {
      describeConversion(argument, method.variables[VariableId{index++}].type, "passed");
    }
  }

  void describe(const ast::Binary& binary) {
    const bool isLogic = binary.op == ast::BinaryOperator::And || binary.op == ast::BinaryOperator::Or;
    if (isLogic && hasEffect_[binary.right] != 0) addDetail("an effect that logic may skip");
    const bool hasALiteral = isLiteral(binary.left) || isLiteral(binary.right);
    if (!isLogic && !hasALiteral && hasEffect_[current_] != 0) addDetail("operands whose order may matter");
    if (binary.op != ast::BinaryOperator::Equal) return;
    if (typeOf(binary.left).isReference()) addDetail("`==` on objects");
    if (typeOf(binary.left).kind == Type::Kind::Bool) addDetail("`==` on bools");
  }

  void describe(const ast::InstanceOf& test) {
    if (typeOf(test.operand).kind == Type::Kind::Null) addDetail("`instanceof` on `null`");
  }

  void describe(const ast::If& choice) {
    if (typeOf(tree_[choice.thenBlock].back()) != typeOf(tree_[choice.elseBlock].back())) {
      addDetail("branches of two types");
    }
  }

  void describe(const auto&) {}

  void describeName(std::optional<ExprId> receiver, std::string_view action) {
    if (std::holds_alternative<VariableId>(checked_->bindings[current_])) return add(Suspicion::Scaffold, "a variable");
    const FieldInfo& field = checked_->symbols.fields[bound<FieldId>()];
    add(Suspicion::Construct, field.isStatic ? "using a static field" : fmt::format("{} a field", action));
    if (!receiver) addDetail("a field without a receiver");
    if (receiver && typeOf(*receiver).classId != field.owner) addDetail("an inherited field");
    if (field.slot > 0) addDetail(fmt::format("a second {}field", field.isStatic ? "static " : ""));
  }

  void describeConversion(ExprId value, Type wanted, std::string_view action) {
    if (typeOf(value) == wanted) return;
    addDetail(fmt::format("{} {}", typeOf(value).kind == Type::Kind::Null ? "`null`" : "a subclass", action));
  }

  bool isLiteral(ExprId id) const { return std::holds_alternative<ast::NatLiteral>(tree_[id].node); }
  Type typeOf(ExprId id) const { return checked_->types[id]; }
  template <typename Id>
  Id bound() const {
    return std::get<Id>(checked_->bindings[current_]);
  }

  void add(Suspicion suspicion, std::string name) { visit_(current_, {suspicion, std::move(name)}); }
  void addDetail(std::string name) { add(Suspicion::Detail, std::move(name)); }

  const ast::Program& tree_;
  const CheckedProgram* checked_;
  const TraitVisitor& visit_;
  IdVector<ExprId, std::uint8_t> hasEffect_;
  ExprId current_{};
};

}  // namespace

Trait traitOfSpelling(std::string_view spelling) {
  Suspicion suspicion = Suspicion::Construct;
  if (isOneOf(spelling, "if", "new", "class", "=", "true", "false", "null", "bool", "readNat")) {
    suspicion = Suspicion::Scaffold;
  }
  if (spelling == "printNat") suspicion = Suspicion::Witness;
  return {suspicion, fmt::format("`{}`", spelling)};
}

void visitExpressionTraits(const ast::Program& tree, const CheckedProgram* checked, const TraitVisitor& visit) {
  Walk walk(tree, checked, visit);
  for (const ast::Class& declaration : tree.classes) {
    for (const ast::Method& method : declaration.methods) walk.walkBlock(method.body.exprs, true);
  }
  walk.walkBlock(tree.main.exprs, false);
}

}  // namespace djc::grader
