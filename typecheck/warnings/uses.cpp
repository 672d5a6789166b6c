// The parser makes each expression as it ends, so one pass over their ids meets the methods in order, and leaves
// every list of places sorted.
#include "typecheck/warnings/uses.h"

#include <variant>

namespace djc::warning {
namespace {

void noteClass(Uses& uses, ClassId named, std::optional<ClassId> place) {
  if (named != place) uses.isNamed[named] = true;
}

void noteType(Uses& uses, Type type, std::optional<ClassId> place) {
  if (type.kind == Type::Kind::Class) noteClass(uses, type.classId, place);
}

void noteDeclarations(Uses& uses, const SymbolTables& symbols) {
  for (const ClassInfo& info : symbols.classes) uses.isNamed[info.superclass.value_or(kObjectClass)] = true;
  for (const FieldInfo& field : symbols.fields) noteType(uses, field.type, field.owner);
  for (const MethodInfo& method : symbols.methods) {
    noteType(uses, method.result, method.owner);
    for (const VariableInfo& variable : method.variables) noteType(uses, variable.type, method.owner);
    uses.variables.emplace_back(method.variables.size());
  }
}

void noteAccess(Accesses& accesses, const ast::Expr& expr) {
  if (std::holds_alternative<ast::Assign>(expr.node)) {
    accesses.assignments.ends.push_back(expr.span.end);
  } else if (!accesses.firstRead) {
    accesses.firstRead = expr.span;
  }
}

void noteExpression(Uses& uses, const CheckedProgram& program, ast::ExprId id, MethodId method) {
  const Binding& binding = program.bindings[id];
  if (const auto* variable = std::get_if<VariableId>(&binding)) {
    noteAccess(uses.variables[method][*variable], program.tree[id]);
  } else if (const auto* field = std::get_if<FieldId>(&binding)) {
    noteAccess(uses.fields[*field], program.tree[id]);
  } else if (const auto* callee = std::get_if<MethodId>(&binding)) {
    uses.calls.ends.push_back(program.tree[id].span.end);
    if (*callee != method) uses.isCalled[*callee] = true;
  } else if (const auto* named = std::get_if<ClassId>(&binding)) {
    noteClass(uses, *named, program.symbols.methods[method].owner);
  }
}

// A call may run any override of the method that it names. In pre-order, a superclass is settled before its subclasses.
void spreadCallsToOverrides(Uses& uses, const SymbolTables& symbols) {
  std::vector<ClassId> inPreorder(symbols.classes.size());
  for (const ClassId id : symbols.classes.ids()) inPreorder[symbols.classes[id].preorder] = id;
  for (const ClassId owner : inPreorder) {
    for (const MethodId id : symbols.classes[owner].methods) {
      const std::optional<MethodId> overridden = symbols.methods[id].overrides;
      if (overridden && uses.isCalled[*overridden]) uses.isCalled[id] = true;
    }
  }
}

}  // namespace

Uses findUses(const CheckedProgram& program) {
  const SymbolTables& symbols = program.symbols;
  Uses uses;
  uses.fields.resize(symbols.fields.size());
  uses.isCalled.resize(symbols.methods.size());
  uses.isNamed.resize(symbols.classes.size());
  noteDeclarations(uses, symbols);
  std::uint32_t first = 0;
  for (const MethodId method : symbols.methods.ids()) {
    const std::uint32_t last = indexOf(program.tree[symbols.methods[method].body].back()) + 1;
    for (const ast::ExprId id : IdRange<ast::ExprId>{first, last}) noteExpression(uses, program, id, method);
    first = last;
  }
  spreadCallsToOverrides(uses, symbols);
  return uses;
}

}  // namespace djc::warning
