// Types the expressions of one body at a time, and records what each name means.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "typecheck/checked_program.h"
#include "typecheck/context.h"

namespace djc::checking {

class BodyChecker {
 public:
  explicit BodyChecker(const Context& context);

  // Begins a body. Its parameters and locals must have distinct names.
  void declareVariables(MethodId method, std::span<const ast::Variable> parameters, const ast::Body& body);
  // The type of the body that was begun.
  Type checkExpressions();

  IdVector<ast::ExprId, Type> takeTypes() { return std::move(types_); }
  IdVector<ast::ExprId, Binding> takeBindings() { return std::move(bindings_); }

 private:
  // What a bare name means. An entry counts only within the method that made it, so the table is never cleared.
  struct ScopeEntry {
    std::optional<MethodId> method;
    std::optional<VariableId> variable;  // None for a name that has been reported, as undeclared or declared twice.
  };

  void declare(const ast::Variable& variable, VariableId id);

  Type check(ast::ExprId id);
  Type check(ast::ExprList list);
  Type check(ast::ExprId id, const ast::NatLiteral&);
  Type check(ast::ExprId id, const ast::BoolLiteral&);
  Type check(ast::ExprId id, const ast::NullLiteral&);
  Type check(ast::ExprId id, const ast::This&);
  Type check(ast::ExprId id, const ast::Read&);
  Type check(ast::ExprId id, const ast::New& node);
  Type check(ast::ExprId id, const ast::Access& node);
  Type check(ast::ExprId id, const ast::Assign& node);
  Type check(ast::ExprId id, const ast::Call& node);
  Type check(ast::ExprId id, const ast::Unary& node);
  Type check(ast::ExprId id, const ast::Binary& node);
  Type check(ast::ExprId id, const ast::InstanceOf& node);
  Type check(ast::ExprId id, const ast::If& node);
  Type check(ast::ExprId id, const ast::For& node);
  Type check(ast::ExprId id, const ast::While& node);
  Type check(ast::ExprId id, const ast::Error& node);

  bool expect(Rule rule, ast::ExprId id, Type wanted, std::string_view role);
  Type bindClass(ast::ExprId id, const ast::Name& name);
  const VariableInfo* bindVariable(ast::ExprId id, std::optional<ast::ExprId> receiver, const ast::Name& name);
  const FieldInfo* bindField(ast::ExprId id, FieldId field);
  const MethodInfo* bindMethod(ast::ExprId id, const ast::Call& call);
  std::optional<ClassId> checkReceiver(ast::ExprId receiver, const ast::Name& member);
  Type join(Type one, Type other) const;

  // Apart from the rules, so that the strings they make take no room in the frames of the recursion.
  [[gnu::noinline]] void reportMismatch(Rule rule, ast::ExprId id, std::string_view role, Type wanted);
  [[gnu::noinline]] void reportBadAssignment(const VariableInfo& target, ast::ExprId value);
  [[gnu::noinline]] void reportBadArgument(const MethodInfo& method, const VariableInfo& parameter,
                                           ast::ExprId argument);
  [[gnu::noinline]] void reportArgumentCount(const MethodInfo& method, const ast::Call& call);
  [[gnu::noinline]] void reportBadReceiver(ast::ExprId receiver, const ast::Name& member);
  [[gnu::noinline]] void reportBadComparison(ast::ExprId id, const ast::Binary& node);
  [[gnu::noinline]] void reportBadBranches(ast::ExprId id, const ast::If& node);

  const MethodInfo& method() const { return context_.symbols.methods[method_]; }
  Span spanOf(ast::ExprId id) const { return context_.tree[id].span; }

  const Context& context_;
  const Type truth_;  // The type of a test: bool, or nat in an edition that has none.
  MethodId method_{};
  IdVector<ast::Symbol, ScopeEntry> scope_;
  IdVector<ast::ExprId, Type> types_;
  IdVector<ast::ExprId, Binding> bindings_;
};

}  // namespace djc::checking
