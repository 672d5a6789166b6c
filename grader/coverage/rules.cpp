// The topics that need a case's tree: the rules of the grammar that it uses, and the static rule that it breaks.
#include "typecheck/rules.h"

#include <algorithm>
#include <array>
#include <variant>

#include "grader/coverage/topics.h"
#include "grader/generate/notation.h"

namespace djc::grader {
namespace {

using ast::BinaryOperator;
using ast::Program;
using ast::UnaryOperator;

template <typename Node, typename Test>
bool anyNode(const Program& tree, Test test) {
  return std::ranges::any_of(tree.exprs, [&](const ast::Expr& expr) {
    const auto* node = std::get_if<Node>(&expr.node);
    return node != nullptr && test(*node);
  });
}

template <typename Node>
bool has(const Program& tree) {
  return anyNode<Node>(tree, [](const Node&) { return true; });
}

template <typename Node, auto Operator>
bool hasOperator(const Program& tree) {
  return anyNode<Node>(tree, [](const Node& node) { return node.op == Operator; });
}

template <typename Node, bool HasReceiver>
bool hasMember(const Program& tree) {
  return anyNode<Node>(tree, [](const Node& node) { return node.receiver.has_value() == HasReceiver; });
}

template <bool Value>
bool hasBool(const Program& tree) {
  return anyNode<ast::BoolLiteral>(tree, [](const ast::BoolLiteral& node) { return node.value == Value; });
}

bool anyClass(const Program& tree, const auto& test) { return std::ranges::any_of(tree.classes, test); }

bool anyMethod(const Program& tree, const auto& test) {
  return anyClass(tree, [&](const ast::Class& declared) { return std::ranges::any_of(declared.methods, test); });
}

template <ast::TypeName::Kind Kind>
bool hasType(const Program& tree) {
  const auto isIn = [](const std::vector<ast::Variable>& variables) {
    return std::ranges::any_of(variables, [](const ast::Variable& variable) { return variable.type.kind == Kind; });
  };
  const auto isInMethod = [&](const ast::Method& method) {
    return method.result.kind == Kind || isIn(method.parameters) || isIn(method.body.locals);
  };
  const auto isInClass = [&](const ast::Class& declared) { return isIn(declared.statics) || isIn(declared.fields); };
  return isIn(tree.main.locals) || anyClass(tree, isInClass) || anyMethod(tree, isInMethod);
}

// An operand in parentheses begins after its operator's expression does, or ends before it.
bool hasParentheses(const Program& tree) {
  return std::ranges::any_of(tree.exprs, [&](const ast::Expr& expr) {
    const auto* node = std::get_if<ast::Binary>(&expr.node);
    return node != nullptr && Span{tree[node->left].span.begin, tree[node->right].span.end} != expr.span;
  });
}

struct GrammarRule {
  const char* name;
  std::string_view conditions;
  bool (*isUsedIn)(const Program&);
};

// clang-format off
constexpr auto kGrammar = std::to_array<GrammarRule>({
    {"a program with no class", "", [](const Program& tree) { return tree.classes.empty(); }},
    {"a program with several classes", "", [](const Program& tree) { return tree.classes.size() > 1; }},
    {"a class with no members", "", [](const Program& tree) {
       return anyClass(tree, [](const auto& one) { return one.statics.empty() && one.fields.empty() && one.methods.empty(); }); }},
    {"a final class", "final", [](const Program& tree) { return anyClass(tree, &ast::Class::isFinal); }},
    {"a static field", "static", [](const Program& tree) {
       return anyClass(tree, [](const auto& one) { return !one.statics.empty(); }); }},
    {"a field", "", [](const Program& tree) {
       return anyClass(tree, [](const auto& one) { return !one.fields.empty(); }); }},
    {"a method", "", [](const Program& tree) { return anyMethod(tree, [](const auto&) { return true; }); }},
    {"a final method", "final", [](const Program& tree) { return anyMethod(tree, &ast::Method::isFinal); }},
    {"no parameters", "parameter-lists", [](const Program& tree) {
       return anyMethod(tree, [](const auto& one) { return one.parameters.empty(); }); }},
    {"several parameters", "parameter-lists", [](const Program& tree) {
       return anyMethod(tree, [](const auto& one) { return one.parameters.size() > 1; }); }},
    {"no arguments", "parameter-lists", [](const Program& tree) {
       return anyNode<ast::Call>(tree, [](const auto& call) { return call.arguments.count == 0; }); }},
    {"several arguments", "parameter-lists", [](const Program& tree) {
       return anyNode<ast::Call>(tree, [](const auto& call) { return call.arguments.count > 1; }); }},
    {"a local of a method", "", [](const Program& tree) {
       return anyMethod(tree, [](const auto& one) { return !one.body.locals.empty(); }); }},
    {"a local of `main`", "", [](const Program& tree) { return !tree.main.locals.empty(); }},
    {"several expressions in a body", "", [](const Program& tree) { return tree.main.exprs.count > 1; }},
    {"the type `nat`", "", hasType<ast::TypeName::Kind::Nat>},
    {"the type `bool`", "bool", hasType<ast::TypeName::Kind::Bool>},
    {"a class as a type", "", hasType<ast::TypeName::Kind::Class>},
    {"a number", "", has<ast::NatLiteral>},
    {"`true`", "bool", hasBool<true>},
    {"`false`", "bool", hasBool<false>},
    {"`null`", "", has<ast::NullLiteral>},
    {"`this`", "", has<ast::This>},
    {"`(e)` as an operand", "", hasParentheses},
    {"`x`", "", hasMember<ast::Access, false>},
    {"`x = e`", "", hasMember<ast::Assign, false>},
    {"`m(e)`", "", hasMember<ast::Call, false>},
    {"`e.x`", "", hasMember<ast::Access, true>},
    {"`e.x = e`", "", hasMember<ast::Assign, true>},
    {"`e.m(e)`", "", hasMember<ast::Call, true>},
    {"`e + e`", "", hasOperator<ast::Binary, BinaryOperator::Plus>},
    {"`e - e`", "", hasOperator<ast::Binary, BinaryOperator::Minus>},
    {"`e * e`", "", hasOperator<ast::Binary, BinaryOperator::Times>},
    {"`e == e`", "", hasOperator<ast::Binary, BinaryOperator::Equal>},
    {"`e < e`", "less", hasOperator<ast::Binary, BinaryOperator::Less>},
    {"`e > e`", "greater", hasOperator<ast::Binary, BinaryOperator::Greater>},
    {"`e && e`", "and", hasOperator<ast::Binary, BinaryOperator::And>},
    {"`e || e`", "or", hasOperator<ast::Binary, BinaryOperator::Or>},
    {"`!e`", "", hasOperator<ast::Unary, UnaryOperator::Not>},
    {"`assert e`", "assert", hasOperator<ast::Unary, UnaryOperator::Assert>},
    {"`printNat(e)`", "", hasOperator<ast::Unary, UnaryOperator::Print>},
    {"`readNat()`", "", has<ast::Read>},
    {"`new C()`", "", has<ast::New>},
    {"`e instanceof C`", "instanceof", has<ast::InstanceOf>},
    {"`if`", "", has<ast::If>},
    {"`for`", "for", has<ast::For>},
    {"`while`", "while", has<ast::While>},
});
// clang-format on

constexpr const char* kSyntaxError = "a syntax error";

}  // namespace

Items grammarItems(const Edition& edition) {
  Items items;
  for (const GrammarRule& rule : kGrammar) {
    if (holds(rule.conditions, edition)) items.emplace_back(rule.name);
  }
  items.emplace_back(kSyntaxError);
  return items;
}

// Only a valid case counts, since a compiler that lacks a rule of the grammar rejects an invalid one anyway.
Items grammarIn(const Specimen& specimen) {
  if (!specimen.isValid()) return specimen.checked.stage() == Stage::Parse ? Items{kSyntaxError} : Items{};
  Items found;
  for (const GrammarRule& rule : kGrammar) {
    if (rule.isUsedIn(specimen.checked.value->tree)) found.emplace_back(rule.name);
  }
  return found;
}

Items staticItems(const Edition& edition) {
  Items items;
  for (const RuleInfo& rule : kRules) {
    if (isRuleOf(rule, edition)) items.emplace_back(rule.statement);
  }
  return items;
}

// A case that breaks two rules tests neither: a compiler that forgets one still rejects it.
Items staticRulesIn(const Specimen& specimen) {
  if (specimen.isValid()) return {};
  for (const RuleInfo& rule : kRules) {
    const auto breaksIt = [&](const Diagnostic& error) { return error.rule == rule.name; };
    if (std::ranges::all_of(specimen.checked.diagnostics.all(), breaksIt)) return {std::string(rule.statement)};
  }
  return {};
}

}  // namespace djc::grader
