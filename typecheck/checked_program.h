// A program that has been through the checker: its tree, its symbol tables, and what was learnt of each expression.
//
// If there were errors, some expressions have the error type or no binding. Only a program with none is compiled.
#pragma once

#include <variant>

#include "parser/ast.h"
#include "typecheck/symbols.h"

namespace djc {

// What the name in an expression means: a variable or field for Access and Assign, the method of the receiver's
// static type for Call, and a class for New and InstanceOf.
using Binding = std::variant<std::monostate, VariableId, FieldId, MethodId, ClassId>;

struct CheckedProgram {
  ast::Program tree;
  SymbolTables symbols;
  IdVector<ast::ExprId, Type> types;
  IdVector<ast::ExprId, Binding> bindings;
};

}  // namespace djc
