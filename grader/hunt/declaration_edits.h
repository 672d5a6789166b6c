// Changes the declarations of a valid program so that they no longer have a trait.
#pragma once

#include "grader/hunt/traits.h"
#include "typecheck/checked_program.h"

namespace djc::grader {

// False if no edit removes that trait. Only the tree is changed, so the program must be checked again, and may then
// turn out to be invalid.
bool editDeclarations(CheckedProgram& program, const Trait& unwanted);

}  // namespace djc::grader
