// The traits of a program: each construct that it uses, and each noteworthy way in which it uses one.
//
//     main { false && printNat(0) == 0; }
//
// has `false`, `&&`, `printNat` and `==`, and also "an effect that logic may skip" and "the value of `printNat`".
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/suite/question.h"
#include "typecheck/checked_program.h"

namespace djc::grader {

// How likely a trait is to be the cause, if a program cannot show some fault without it.
enum class Suspicion : std::uint8_t {
  Witness,    // `printNat`, without which hardly any fault can be seen.
  Scaffold,   // `if`, `new`, variables: most programs need them just to bring something else about.
  Construct,  // `*`, `for`, `instanceof`
  Detail,     // An inherited field, or the rule that an invalid program breaks.
  Context,    // The kind of place in which an invalid program breaks its rule.
};

struct Trait {
  Suspicion suspicion = Suspicion::Construct;
  std::string name;

  bool operator==(const Trait&) const = default;
  bool operator<(const Trait& other) const {
    return suspicion != other.suspicion ? suspicion < other.suspicion : name < other.name;
  }
};

// The names of those details of declarations that a program can be rewritten without.
constexpr std::string_view kEarlySubclass = "a class before its superclass";
constexpr std::string_view kMethodLocal = "a local of a method";
constexpr std::string_view kHiddenField = "a variable that hides a field";
constexpr std::string_view kSubtypeResult = "a subtype as a result";

using Traits = std::set<Trait>;

Traits commonTraits(const Traits& one, const Traits& other);

// Call these inside runOnLargeStack.
Traits traitsOf(const Question& question);
// Only those that say what is wrong with an invalid program: its stage, the kind of error, and its context.
Traits traitsOfError(const Question& question);
// Only those of its classes, fields and methods.
Traits traitsOfDeclarations(const CheckedProgram& program);
// The expressions that give a program any of some traits. An expression comes after its parts.
std::vector<ast::ExprId> expressionsWith(const Traits& traits, const CheckedProgram& program);

}  // namespace djc::grader
