// What evaluating an expression may touch, which says whether two expressions may change places.
#pragma once

#include "typecheck/checked_program.h"

namespace djc::reference {

struct Effects {
  bool usesVariable = false;  // A local or a parameter. No call can change those.
  bool setsVariable = false;
  bool readsField = false;  // This may also stop the program, if the object is null.
  bool acts = false;        // It reads, prints, calls, allocates, sets a field, loops or asserts.

  bool changesNothing() const { return !setsVariable && !acts; }
};

// For each expression, with all that is below it.
IdVector<ast::ExprId, Effects> effectsOf(const CheckedProgram& program);

// Whether evaluating two expressions in either order comes to the same.
bool commute(const Effects& one, const Effects& other);

}  // namespace djc::reference
