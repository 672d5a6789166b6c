// Expressions that do not do what their writer thought:
//
//     n = n;                      the parameter is assigned to itself, and the field is not
//     total == total + 1;         the value is dropped
//     for (i = 0; i < n; 0) {…}   nothing in the loop changes the test
#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <variant>

#include "support/text.h"
#include "typecheck/warnings/searches.h"

namespace djc::warning {
namespace {

using ast::BinaryOperator;
using ast::ExprId;

enum class Value : std::uint8_t { Used, Dropped };

class IdleExpressionSearch {
 public:
  IdleExpressionSearch(Context& context, MethodId method) : context_(context), tree_(context.tree), method_(method) {}

  void run() {
    const MethodInfo& method = context_.symbols.methods[method_];
    visit(method.body, method.owner ? Value::Used : Value::Dropped);
  }

 private:
  // Only the last expression of a sequence gives it a value.
  void visit(ast::ExprList list, Value value) {
    for (const ExprId id : tree_[list]) visit(id, id == tree_[list].back() ? value : Value::Dropped);
  }

  void visit(ExprId id, Value value) {
    if (const auto* branch = tree_.as<ast::If>(id)) {
      visit(branch->test, Value::Used);
      visit(branch->thenBlock, value);
      visit(branch->elseBlock, value);
    } else if (const auto* forLoop = tree_.as<ast::For>(id)) {
      visit(forLoop->start, Value::Dropped);
      visit(forLoop->step, Value::Dropped);
      visitLoop(id, forLoop->test, forLoop->body);
    } else if (const auto* whileLoop = tree_.as<ast::While>(id)) {
      visitLoop(id, whileLoop->test, whileLoop->body);
    } else {
      if (value == Value::Dropped) checkDroppedValue(id);
      if (const auto* assign = tree_.as<ast::Assign>(id)) checkSelfAssignment(id, *assign);
      tree_.forEachChildOf(id, [&](ExprId child) { visit(child, Value::Used); });
    }
  }

  void visitLoop(ExprId loop, ExprId test, ast::ExprList body) {
    checkLoopTest(test, {tree_[test].span.begin, tree_[loop].span.end});
    visit(test, Value::Used);
    visit(body, Value::Dropped);
  }

  // `x = x` is also a way to do nothing, so it counts only where the two sides were meant to differ.
  [[gnu::noinline]] void checkSelfAssignment(ExprId id, const ast::Assign& assign) {
    const auto* value = tree_.as<ast::Access>(assign.value);
    if (value == nullptr || value->receiver || value->name.symbol != assign.name.symbol) return;
    const std::optional<ClassId> owner = context_.symbols.methods[method_].owner;
    if (!owner || context_.program.bindings[id] != context_.program.bindings[assign.value]) return;
    const std::string& name = tree_.spellings[assign.name.symbol];
    if (assign.receiver && tree_.as<ast::This>(*assign.receiver) != nullptr) {
      context_.warn("self-assignment", tree_[id].span, fmt::format("this assigns field {} to itself", quote(name)),
                    fmt::format("no parameter is named {}; check the name after `=`", quote(name)));
    }
    if (!context_.variableReadBy(assign.value)) return;
    const auto field = context_.indexes().fields.find(assign.name.symbol, context_.symbols.classes[*owner].preorder);
    if (!field) return;
    Diagnostic& warning = context_.warn("self-assignment", tree_[id].span,
                                        fmt::format("this assigns {} to itself, and not to the field", quote(name)),
                                        fmt::format("write {}", quote(fmt::format("this.{0} = {0}", name))));
    warning.notes.push_back({context_.symbols.fields[*field].span, "the field is declared here"});
    warning.fix = Edit{assign.name.span, "this." + name};
    // The field is not reported as unassigned too.
    std::vector<std::uint32_t>& assignments = context_.uses.fields[*field].assignments.ends;
    if (assignments.empty()) assignments.push_back(tree_[id].span.end);
  }

  [[gnu::noinline]] void checkDroppedValue(ExprId id) {
    constexpr std::array<std::string_view, 6> kNouns = {"sum",        "difference", "product",
                                                        "comparison", "comparison", "comparison"};
    const auto* negation = tree_.as<ast::Unary>(id);
    const bool isNegated = negation != nullptr && negation->op == ast::UnaryOperator::Not;
    const auto* binary = tree_.as<ast::Binary>(isNegated ? negation->operand : id);
    if (binary == nullptr || binary->op == BinaryOperator::And || binary->op == BinaryOperator::Or) return;
    if (isAllActions(id)) return;
    Diagnostic& warning =
        context_.warn("dropped-value", tree_[id].span,
                      fmt::format("the value of this {} is not used", kNouns[static_cast<std::size_t>(binary->op)]),
                      "assign it to a variable, or remove it");
    if (!isNegated) suggestAssignment(warning, *binary);
  }

  // DJ has no comma operator, so `(i = i + 1) + (j = j - 1)` is the way to do two things in a loop's step.
  bool isAllActions(ExprId id) const {
    if (const auto* binary = tree_.as<ast::Binary>(id))
      return isAllActions(binary->left) && isAllActions(binary->right);
    if (const auto* unary = tree_.as<ast::Unary>(id))
      return unary->op != ast::UnaryOperator::Not || isAllActions(unary->operand);
    return tree_.as<ast::Assign>(id) != nullptr || tree_.as<ast::Call>(id) != nullptr ||
           tree_.as<ast::Read>(id) != nullptr;
  }

  void suggestAssignment(Diagnostic& warning, const ast::Binary& binary) const {
    const auto* target = tree_.as<ast::Access>(binary.left);
    const Span left = tree_[binary.left].span;
    if (target == nullptr || left.begin != warning.span.begin) return;  // `(x) = 1` is no assignment.
    if (binary.op == BinaryOperator::Equal) {
      warning.help = "`==` compares; to assign, write `=`";
      const auto sign = static_cast<std::uint32_t>(context_.source.text().find_first_not_of(kWhiteSpace, left.end));
      if (context_.source.text()[sign] == '=') warning.fix = Edit{{sign, sign + 2}, "="};
    } else if (!target->receiver && binary.op != BinaryOperator::Less && binary.op != BinaryOperator::Greater) {
      const std::string& name = tree_.spellings[target->name.symbol];
      warning.help = fmt::format("to change {}, write {}", quote(name), quote(name + " = ..."));
      warning.fix = insertAt(left.begin, name + " = ");
    }
  }

  // A test with no variable in it, such as `true`, is meant never to change.
  [[gnu::noinline]] void checkLoopTest(ExprId test, Span repeated) {
    std::optional<ast::Name> firstName;
    if (mayChange(test, repeated, firstName) || !firstName) return;
    context_.warn("unchanging-loop", tree_[test].span,
                  "nothing in this loop changes its test, so the loop never begins or never ends",
                  fmt::format("assign to {} in the loop, or to another variable of the test",
                              quote(tree_.spellings[firstName->symbol])));
  }

  bool mayChange(ExprId id, Span repeated, std::optional<ast::Name>& firstName) const {
    const auto* access = tree_.as<ast::Access>(id);
    if (access != nullptr) {
      if (mayBeAssigned(context_.program.bindings[id], repeated)) return true;
    } else if (!dependsOnlyOnOperands(id)) {
      return true;
    }
    bool result = false;
    tree_.forEachChildOf(id, [&](ExprId child) { result = result || mayChange(child, repeated, firstName); });
    if (access != nullptr && !firstName) firstName = access->name;
    return result;
  }

  bool dependsOnlyOnOperands(ExprId id) const {
    if (const auto* unary = tree_.as<ast::Unary>(id)) return unary->op == ast::UnaryOperator::Not;
    return tree_.as<ast::Binary>(id) != nullptr || tree_.as<ast::InstanceOf>(id) != nullptr ||
           tree_.as<ast::NatLiteral>(id) != nullptr || tree_.as<ast::BoolLiteral>(id) != nullptr ||
           tree_.as<ast::NullLiteral>(id) != nullptr || tree_.as<ast::This>(id) != nullptr;
  }

  // Any call may assign to a field.
  bool mayBeAssigned(const Binding& binding, Span repeated) const {
    const Uses& uses = context_.uses;
    if (const auto* variable = std::get_if<VariableId>(&binding)) {
      return !uses.variables[method_][*variable].assignments.within(repeated).empty();
    }
    return !uses.fields[std::get<FieldId>(binding)].assignments.within(repeated).empty() ||
           !uses.calls.within(repeated).empty();
  }

  Context& context_;
  const ast::Program& tree_;
  MethodId method_;
};

}  // namespace

void findIdleExpressions(Context& context, MethodId method) { IdleExpressionSearch(context, method).run(); }

}  // namespace djc::warning
