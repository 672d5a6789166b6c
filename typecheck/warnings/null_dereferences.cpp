// Finds `c.f` and `c.m(…)` where the variable `c` is null on every path.
//
// A variable is known to be null in three places: a local at the start of its method, after `c = null`, and in the
// branch where `c == null` holds. That fact lasts to the end of its block, unless an assignment may run between it and
// the dereference. One may if it is written between the two, and not in the other branch of an `if`, or if it is
// anywhere in a loop that began after the fact.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <variant>

#include "support/text.h"
#include "typecheck/warnings/searches.h"

namespace djc::warning {
namespace {

using ast::BinaryOperator;
using ast::ExprId;

// A variable that is assigned in more other branches than this is given up, which keeps the search linear.
constexpr std::size_t kMostAssignmentsPassed = 16;

class NullSearch {
 public:
  NullSearch(Context& context, MethodId id)
      : context_(context),
        tree_(context.tree),
        method_(context.symbols.methods[id]),
        accesses_(context.uses.variables[id]),
        variables_(method_.variables.size()) {}

  void run() {
    for (const VariableId id : method_.variables.ids()) {
      if (indexOf(id) >= method_.parameterCount) variables_[id].fact = method_.variables[id].span;
    }
    visit(method_.body);
  }

 private:
  struct Variable {
    std::optional<Span> fact;  // The declaration, assignment or test that last showed it to be null.
    // Where it was last compared or given to `instanceof`. What comes after may be guarded by that, and never run.
    std::uint32_t lastTested = 0;
    bool isReported = false;
  };

  void visit(ast::ExprList list) {
    for (const ExprId id : tree_[list]) {
      const std::uint32_t outer = std::exchange(statementStart_, tree_[id].span.begin);
      visit(id);
      statementStart_ = outer;
    }
  }

  void visit(ExprId id) {
    const auto* binary = tree_.as<ast::Binary>(id);
    if (const auto* branch = tree_.as<ast::If>(id)) {
      visit(branch->test);
      visitIf(branch->test, true, branch->thenBlock);
      otherBranches_.push_back({tree_[branch->test].span.end, tree_[tree_[branch->thenBlock].back()].span.end});
      visitIf(branch->test, false, branch->elseBlock);
      otherBranches_.pop_back();
    } else if (const auto* forLoop = tree_.as<ast::For>(id)) {
      visit(forLoop->start);
      visitLoop(id, forLoop->test, forLoop->body, forLoop->step);
    } else if (const auto* whileLoop = tree_.as<ast::While>(id)) {
      visitLoop(id, whileLoop->test, whileLoop->body, std::nullopt);
    } else if (binary != nullptr && (binary->op == BinaryOperator::And || binary->op == BinaryOperator::Or)) {
      visit(binary->left);
      visitIf(binary->left, binary->op == BinaryOperator::And, binary->right);
    } else {
      visitOperation(id);
    }
  }

  void visitOperation(ExprId id) {
    const auto* binary = tree_.as<ast::Binary>(id);
    const bool isTest =
        (binary != nullptr && binary->op == BinaryOperator::Equal) || tree_.as<ast::InstanceOf>(id) != nullptr;
    tree_.forEachChildOf(id, [&](ExprId child) {
      visit(child);
      const std::optional<VariableId> variable = context_.variableReadBy(child);
      if (variable && isTest) variables_[*variable].lastTested = tree_[child].span.end;
      if (variable && child == dereferencedBy(id) && isSurelyNull(*variable, child)) report(*variable, child);
    });
    const auto* assign = tree_.as<ast::Assign>(id);
    const auto* target = std::get_if<VariableId>(&context_.program.bindings[id]);
    if (assign != nullptr && target != nullptr && tree_.as<ast::NullLiteral>(assign->value) != nullptr) {
      learn(*target, tree_[id].span);
    }
  }

  void visitLoop(ExprId loop, ExprId test, ast::ExprList body, std::optional<ExprId> step) {
    loops_.push_back({tree_[test].span.begin, tree_[loop].span.end});
    inScope([&] { visit(test); });
    visitIf(test, true, body);
    if (step) inScope([&] { visit(*step); });
    loops_.pop_back();
  }

  // Visits code that runs only if the test has that outcome.
  void visitIf(ExprId test, bool outcome, auto code) {
    inScope([&] {
      assume(test, outcome);
      visit(code);
    });
  }

  void assume(ExprId test, bool outcome) {
    if (const auto* unary = tree_.as<ast::Unary>(test); unary != nullptr && unary->op == ast::UnaryOperator::Not) {
      return assume(unary->operand, !outcome);
    }
    const auto* binary = tree_.as<ast::Binary>(test);
    if (!outcome || binary == nullptr || binary->op != BinaryOperator::Equal) return;
    const bool isNullFirst = tree_.as<ast::NullLiteral>(binary->left) != nullptr;
    if (!isNullFirst && tree_.as<ast::NullLiteral>(binary->right) == nullptr) return;
    if (const auto variable = context_.variableReadBy(isNullFirst ? binary->right : binary->left)) {
      learn(*variable, tree_[test].span);
    }
  }

  void learn(VariableId id, Span fact) { replaced_.emplace_back(id, std::exchange(variables_[id].fact, fact)); }

  // Forgets afterwards whatever the work has learnt.
  void inScope(const auto& work) {
    const std::size_t mark = replaced_.size();
    work();
    for (; replaced_.size() > mark; replaced_.pop_back())
      variables_[replaced_.back().first].fact = replaced_.back().second;
  }

  // A static field is reached without looking at the object.
  std::optional<ExprId> dereferencedBy(ExprId id) const {
    const auto* field = std::get_if<FieldId>(&context_.program.bindings[id]);
    if (field != nullptr && context_.symbols.fields[*field].isStatic) return std::nullopt;
    if (const auto* access = tree_.as<ast::Access>(id)) return access->receiver;
    if (const auto* assign = tree_.as<ast::Assign>(id)) return assign->receiver;
    if (const auto* call = tree_.as<ast::Call>(id)) return call->receiver;
    return std::nullopt;
  }

  bool isSurelyNull(VariableId id, ExprId use) const {
    const Variable& variable = variables_[id];
    if (!variable.fact || variable.lastTested > variable.fact->end) return false;
    const std::uint32_t since = variable.fact->end;
    const Places& assignments = accesses_[id].assignments;
    const auto loop = std::partition_point(loops_.begin(), loops_.end(), [&](Span span) { return span.begin < since; });
    if (loop != loops_.end() && !assignments.within(*loop).empty()) return false;
    const std::span<const std::uint32_t> between = assignments.within({since, tree_[use].span.end});
    return between.size() <= kMostAssignmentsPassed &&
           std::all_of(between.begin(), between.end(), [&](std::uint32_t end) { return isInOtherBranch(end); });
  }

  bool isInOtherBranch(std::uint32_t end) const {
    const auto branch =
        std::partition_point(otherBranches_.begin(), otherBranches_.end(), [&](Span span) { return span.end < end; });
    return branch != otherBranches_.end() && branch->begin < end;
  }

  [[gnu::noinline]] void report(VariableId id, ExprId use) {
    if (std::exchange(variables_[id].isReported, true)) return;
    const VariableInfo& variable = method_.variables[id];
    const Span fact = variables_[id].fact.value();
    const std::string creation = fmt::format("{} = new {}();", variable.name, context_.symbols.nameOf(variable.type));
    Diagnostic& warning =
        context_.warn("null-dereference", tree_[use].span,
                      fmt::format("{} is always null here, so the program will halt", quote(variable.name)),
                      fmt::format("give it an object first, as in {}", quote(creation)));
    warning.notes.push_back({fact, fact == variable.span ? "it starts as null" : "it is null from here on"});
    const std::string_view text = context_.source.text();
    const bool isInParentheses = text[text.find_last_not_of(kWhiteSpace, statementStart_ - 1)] == '(';
    if (!isInParentheses) warning.fix = insertAt(statementStart_, creation + " ");
  }

  Context& context_;
  const ast::Program& tree_;
  const MethodInfo& method_;
  const IdVector<VariableId, Accesses>& accesses_;
  IdVector<VariableId, Variable> variables_;
  std::vector<std::pair<VariableId, std::optional<Span>>> replaced_;  // The facts to restore as scopes end.
  // Both are in source order.
  std::vector<Span> loops_;          // The repeated part of each loop that the search is in.
  std::vector<Span> otherBranches_;  // The first branch of each `if` whose `else` it is in.
  std::uint32_t statementStart_ = 0;
};

}  // namespace

void findNullDereferences(Context& context, MethodId method) { NullSearch(context, method).run(); }

}  // namespace djc::warning
