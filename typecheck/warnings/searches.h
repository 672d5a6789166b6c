// The searches for mistakes, and what they share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/diagnostics.h"
#include "typecheck/declarations.h"
#include "typecheck/warnings/uses.h"

namespace djc::warning {

struct Context {
  const CheckedProgram& program;
  const Source& source;
  Uses uses;
  const ast::Program& tree = program.tree;
  const SymbolTables& symbols = program.symbols;
  std::vector<Diagnostic> found;
  std::optional<Declarations> declarations;

  // The caller may add notes and a fix to the result.
  Diagnostic& warn(std::string_view rule, Span span, std::string message, std::string help) {
    found.push_back({.span = span, .message = std::move(message), .help = std::move(help), .rule = rule});
    return found.back();
  }

  // The indexes that find a member by its name. Only a suspect program needs them, so they are made on demand.
  const Declarations& indexes() {
    if (!declarations) declarations = buildSymbolTables(tree);
    return *declarations;
  }

  // The parameter or local that the expression reads, if that is all it does.
  std::optional<VariableId> variableReadBy(ast::ExprId id) const {
    const auto* variable = std::get_if<VariableId>(&program.bindings[id]);
    return variable != nullptr && tree.as<ast::Access>(id) != nullptr ? std::optional(*variable) : std::nullopt;
  }
};

// idle_expressions.cpp: `n = n`, a value that is dropped, and a loop whose test cannot change.
void findIdleExpressions(Context& context, MethodId method);

// null_dereferences.cpp
void findNullDereferences(Context& context, MethodId method);

// idle_declarations.cpp. One slip gets one warning, so a search marks as used whatever it has accounted for.
void findUnassignedFields(Context& context);
void findMisspeltOverrides(Context& context);
void findUnusedDeclarations(Context& context);

}  // namespace djc::warning
