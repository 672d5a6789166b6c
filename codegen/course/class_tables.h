// What a running program knows about its classes. DISM has no data in its text, so each table is made of code.
#pragma once

#include "codegen/course/assembler.h"

namespace djc::course {

// The code at `dispatch`, to which a caller jumps when it has pushed its part of the frame. It goes on to the entry of
// the method that should run, and changes only the scratch registers.
void emitDispatch(Assembler& code, const SymbolTables& symbols, bool hasParameterLists, Label dispatch,
                  const IdVector<MethodId, Label>& entries);

// The subroutine at `superclassOf`. It replaces the class number in R[1] by its superclass's, and returns to R[4].
void emitSuperclassOf(Assembler& code, const SymbolTables& symbols, Label superclassOf);

}  // namespace djc::course
