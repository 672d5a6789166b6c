// The traits that each expression gives its program.
#pragma once

#include <functional>
#include <string_view>

#include "grader/hunt/traits.h"

namespace djc::grader {

using TraitVisitor = std::function<void(ast::ExprId, const Trait&)>;

// An expression is visited after its parts. `checked` is null if the program has an error, and then the traits that
// depend on types are left out.
void visitExpressionTraits(const ast::Program& tree, const CheckedProgram* checked, const TraitVisitor& visit);

// A keyword or an operator as a trait. Tokens and expressions share these, so that a fault of a scanner can be avoided
// by rewriting the tree.
Trait traitOfSpelling(std::string_view spelling);

}  // namespace djc::grader
