// The rules of DJ that need no state, for all who walk a program's tree.
#pragma once

#include "runtime/program.h"
#include "typecheck/symbols.h"

namespace djc::reference {

// Any operator but `&&` and `||`.
inline dism::Word compute(ast::BinaryOperator op, dism::Word left, dism::Word right) {
  using enum ast::BinaryOperator;
  switch (op) {
    case Plus: return left + right;
    case Minus: return left > right ? left - right : 0;
    case Times: return left * right;
    case Less: return left < right;
    case Greater: return left > right;
    default: return left == right;
  }
}

// The nearest method of the same name, looking upward from the receiver's own class.
inline MethodId dispatch(const SymbolTables& symbols, ClassId receiver, MethodId named) {
  const MethodInfo& declared = symbols.methods[named];
  for (ClassId owner = receiver; owner != declared.owner; owner = *symbols.classes[owner].superclass) {
    for (const MethodId method : symbols.classes[owner].methods) {
      if (symbols.methods[method].name == declared.name) return method;
    }
  }
  return named;
}

}  // namespace djc::reference
