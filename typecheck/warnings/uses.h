// Where each variable, field, method and class of a program is used.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "typecheck/checked_program.h"

namespace djc::warning {

// The offsets at which some expressions end, in order. A binary search then tells what happens within any part of
// the source, where walking each loop's body would take quadratic time on nested loops.
struct Places {
  std::vector<std::uint32_t> ends;

  std::span<const std::uint32_t> within(Span span) const {
    const auto first = std::upper_bound(ends.begin(), ends.end(), span.begin);
    return {first, std::upper_bound(first, ends.end(), span.end)};
  }
};

// Of a variable or a field.
struct Accesses {
  std::optional<Span> firstRead;
  Places assignments;
};

struct Uses {
  IdVector<MethodId, IdVector<VariableId, Accesses>> variables;
  IdVector<FieldId, Accesses> fields;
  // A call from another method names it, or names a method that it overrides.
  IdVector<MethodId, bool> isCalled;
  // Something outside the class names it.
  IdVector<ClassId, bool> isNamed;
  Places calls;
};

Uses findUses(const CheckedProgram& program);

}  // namespace djc::warning
