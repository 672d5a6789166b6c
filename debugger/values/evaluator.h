// Gives an expression its value in the machine as it now stands.
#pragma once

#include <optional>

#include "debugger/memory/layout.h"
#include "debugger/values/expression.h"

namespace djc::debugger {

// What the names of a DJ program refer to.
struct Names {
  const SymbolTables& symbols;
  const Layout& layout;
  std::optional<Activation> call;  // The one whose variables are meant.
  // To check references against. Reading the heap is too slow for a breakpoint's condition, so without it an object's
  // class is taken from its header.
  const Heap* heap = nullptr;
};

// `names` is null if there is no DJ program. Throws Refusal.
Value evaluate(const Expression& expression, const dism::Machine& machine, const Names* names);

// Throws Refusal if the expression uses a name that can mean nothing in this method.
void checkNames(const Expression& expression, const SymbolTables* symbols, std::optional<MethodId> method);

}  // namespace djc::debugger
