// The parser numbers each expression after its operands, so one sweep in the order of ids gathers effects upward.
#include "reference/translator/effects.h"

namespace djc::reference {
namespace {

template <typename... Nodes>
bool isOneOf(const ast::Expr& expr) {
  return (std::holds_alternative<Nodes>(expr.node) || ...);
}

Effects ownEffects(const ast::Expr& expr, const Binding& binding) {
  const bool isAssignment = isOneOf<ast::Assign>(expr);
  if (std::holds_alternative<VariableId>(binding)) return {.usesVariable = true, .setsVariable = isAssignment};
  if (std::holds_alternative<FieldId>(binding)) return {.readsField = true, .acts = isAssignment};
  if (const auto* unary = std::get_if<ast::Unary>(&expr.node)) return {.acts = unary->op != ast::UnaryOperator::Not};
  return {.acts = isOneOf<ast::Read, ast::New, ast::Call, ast::For, ast::While>(expr)};
}

bool disturbs(const Effects& one, const Effects& other) {
  return (one.setsVariable && other.usesVariable) || (one.acts && (other.acts || other.readsField));
}

}  // namespace

IdVector<ast::ExprId, Effects> effectsOf(const CheckedProgram& program) {
  IdVector<ast::ExprId, Effects> table;
  for (const ast::ExprId id : program.tree.exprs.ids()) {
    Effects effects = ownEffects(program.tree[id], program.bindings[id]);
    const auto include = [&](ast::ExprId child) {
      effects.usesVariable |= table[child].usesVariable;
      effects.setsVariable |= table[child].setsVariable;
      effects.readsField |= table[child].readsField;
      effects.acts |= table[child].acts;
    };
    program.tree.forEachChildOf(id, include);
    table.push_back(effects);
  }
  return table;
}

bool commute(const Effects& one, const Effects& other) { return !disturbs(one, other) && !disturbs(other, one); }

}  // namespace djc::reference
