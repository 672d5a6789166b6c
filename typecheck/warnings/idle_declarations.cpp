// Declarations that the rest of the program does not use as their writer meant.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstddef>

#include "support/text.h"
#include "typecheck/warnings/searches.h"

namespace djc::warning {
namespace {

// The search for a misspelt override gives up after this many classes and methods, so that it stays linear.
constexpr std::size_t kMostInheritedCompared = 256;

bool isSameLetter(unsigned char one, unsigned char other) { return std::tolower(one) == std::tolower(other); }
bool isDigitOrCapital(unsigned char letter) { return std::isdigit(letter) != 0 || std::isupper(letter) != 0; }

// Whether the names differ only in case, or by one letter that is added, dropped, changed or swapped with the next.
// This is stricter than "did you mean", since names also come in families: getX and getY, get and set, add and add2.
bool isSlipOfTheFingers(std::string_view one, std::string_view other) {
  if (!isSameLetter(one.front(), other.front())) return false;
  while (!one.empty() && !other.empty() && isSameLetter(one.front(), other.front())) {
    one.remove_prefix(1);
    other.remove_prefix(1);
  }
  while (!one.empty() && !other.empty() && isSameLetter(one.back(), other.back())) {
    one.remove_suffix(1);
    other.remove_suffix(1);
  }
  if (one.size() == 2 && other.size() == 2) return isSameLetter(one[0], other[1]) && isSameLetter(one[1], other[0]);
  const auto isSmallLetter = [](std::string_view rest) {
    return rest.empty() || (rest.size() == 1 && !isDigitOrCapital(rest[0]));
  };
  return isSmallLetter(one) && isSmallLetter(other);
}

// A name that is inherited, and that this class does not override under its right spelling.
bool isOpenToOverride(Context& context, MethodId inherited, ClassId owner) {
  const MethodInfo& method = context.symbols.methods[inherited];
  const ast::Symbol name = declarationOf(context.tree, context.symbols, inherited).name.symbol;
  return !method.isFinal && context.indexes().methods.find(name, context.symbols.classes[owner].preorder) == inherited;
}

std::optional<MethodId> findIntendedOverride(Context& context, const MethodInfo& method, ClassId owner) {
  const SymbolTables& symbols = context.symbols;
  std::size_t compared = 0;
  for (auto ancestor = symbols.classes[owner].superclass; ancestor; ancestor = symbols.classes[*ancestor].superclass) {
    if (++compared > kMostInheritedCompared) return std::nullopt;
    for (const MethodId id : symbols.classes[*ancestor].methods) {
      if (++compared > kMostInheritedCompared) return std::nullopt;
      const MethodInfo& inherited = symbols.methods[id];
      if (isSlipOfTheFingers(method.name, inherited.name) && haveSameSignature(method, inherited) &&
          isOpenToOverride(context, id, owner)) {
        return id;
      }
    }
  }
  return std::nullopt;
}

// Nothing if a comment comes before the `;`.
std::optional<Edit> removalOf(const Source& source, const ast::Variable& declaration) {
  const std::string_view text = source.text();
  const std::uint32_t begin = declaration.type.name.span.begin;
  const auto last = static_cast<std::uint32_t>(text.find_first_not_of(kWhiteSpace, declaration.name.span.end));
  if (text[last] != ';') return std::nullopt;
  return Edit{{begin, last + 1}, ""};
}

// The warning, if there is one.
Diagnostic* checkIsRead(Context& context, std::string_view kind, const ast::Variable& declaration,
                        const Accesses& accesses) {
  if (accesses.firstRead) return nullptr;
  const bool isAssigned = !accesses.assignments.ends.empty();
  Diagnostic& warning =
      context.warn("unused-variable", declaration.name.span,
                   fmt::format("{} {} is {}", kind, quote(context.source.text(declaration.name.span)),
                               isAssigned ? "assigned but never read" : "never used"),
                   isAssigned ? "use its value, or remove it and the assignments to it" : "remove its declaration");
  if (!isAssigned) warning.fix = removalOf(context.source, declaration);
  return &warning;
}

void checkLocals(Context& context, MethodId id, const ast::Body& body) {
  std::uint32_t index = context.symbols.methods[id].parameterCount;
  for (const ast::Variable& local : body.locals) {
    checkIsRead(context, "variable", local, context.uses.variables[id][VariableId{index++}]);
  }
}

void checkMembers(Context& context, const ClassInfo& info, const ast::Class& declaration) {
  std::uint32_t index = info.fields.first;
  for (const ast::Variable& field : declaration.statics) {
    // Removing only `nat count;` would leave its `static` behind.
    if (Diagnostic* warning = checkIsRead(context, "field", field, context.uses.fields[FieldId{index++}]))
      warning->fix.reset();
  }
  for (const ast::Variable& field : declaration.fields) {
    checkIsRead(context, "field", field, context.uses.fields[FieldId{index++}]);
  }
  for (const MethodId id : info.methods) {
    checkLocals(context, id, declarationOf(context.tree, context.symbols, id).body);
    if (context.uses.isCalled[id]) continue;
    const MethodInfo& method = context.symbols.methods[id];
    context.warn("unused-method", method.span, fmt::format("method {} is never called", quote(method.name)),
                 "call it, or remove it");
  }
}

}  // namespace

void findUnassignedFields(Context& context) {
  for (const FieldId id : context.symbols.fields.ids()) {
    const Accesses& accesses = context.uses.fields[id];
    if (!accesses.firstRead || !accesses.assignments.ends.empty()) continue;
    const FieldInfo& field = context.symbols.fields[id];
    const std::string_view value = field.type.isReference()             ? "null"
                                   : field.type.kind == Type::Kind::Nat ? "0"
                                                                        : "false";
    Diagnostic& warning =
        context.warn("unassigned-field", field.span,
                     fmt::format("field {} is read but never assigned, so it is always {}", quote(field.name), value),
                     "assign to it where the object is set up");
    warning.notes.push_back({*accesses.firstRead, "it is read here"});
  }
}

void findMisspeltOverrides(Context& context) {
  for (const MethodId id : context.symbols.methods.ids()) {
    const MethodInfo& method = context.symbols.methods[id];
    if (!method.owner || method.overrides || context.uses.isCalled[id]) continue;
    const std::optional<MethodId> intended = findIntendedOverride(context, method, *method.owner);
    if (!intended) continue;
    const MethodInfo& inherited = context.symbols.methods[*intended];
    Diagnostic& warning = context.warn(
        "misspelt-override", method.span,
        fmt::format("method {} is never called, and does not override {}", quote(method.name), quote(inherited.name)),
        fmt::format("did you mean {}?", quote(inherited.name)));
    warning.notes.push_back({inherited.span, "the inherited method is declared here"});
    warning.fix = Edit{method.span, inherited.name};
    context.uses.isCalled[id] = true;
  }
}

void findUnusedDeclarations(Context& context) {
  for (const ClassId owner : declaredClasses(context.tree)) {
    const ClassInfo& info = context.symbols.classes[owner];
    if (!context.uses.isNamed[owner]) {
      Diagnostic& warning =
          context.warn("unused-class", info.span, fmt::format("class {} is never used", quote(info.name)), "remove it");
      warning.fix = Edit{declarationOf(context.tree, owner).span, ""};
    } else {
      checkMembers(context, info, declarationOf(context.tree, owner));
    }
  }
  checkLocals(context, context.symbols.main(), context.tree.main);
}

}  // namespace djc::warning
