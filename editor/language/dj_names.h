// The names in a DJ program: what each one means, and how to describe that.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "editor/language/document.h"
#include "typecheck/checked_program.h"

namespace djc::editor {

struct LocalId {
  MethodId method{};
  VariableId variable{};

  bool operator==(const LocalId&) const = default;
};

// Nothing, for a name that the checker could not resolve.
using Meaning = std::variant<std::monostate, ClassId, FieldId, MethodId, LocalId>;

struct Mention {
  Span span;
  Meaning meaning;
  bool isDeclaration = false;

  bool isResolved() const { return !std::holds_alternative<std::monostate>(meaning); }
};

// Every name in the program, in source order.
std::vector<Mention> findMentions(const CheckedProgram& program);

// Those that mean the same thing. A method counts as one with all that override it, or override the same method.
std::vector<Occurrence> occurrencesOf(const Meaning& meaning, const std::vector<Mention>& mentions,
                                      const SymbolTables& symbols);

// The method whose body holds the offset.
std::optional<MethodId> methodAround(const SymbolTables& symbols, std::uint32_t offset);

// "nat count"
std::string declarationText(const SymbolTables& symbols, const VariableInfo& variable);
// "nat add(nat amount)"
Signature signatureOf(const SymbolTables& symbols, MethodId id);

// The declaration of what a resolved name means, and what kind of thing it is.
Hover describe(const SymbolTables& symbols, const Mention& mention);

}  // namespace djc::editor
