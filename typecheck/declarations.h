// Tree -> symbol tables, and the indexes that find things in them by name.
//
// Building checks nothing and cannot fail. An unknown type becomes the error type, and a class whose superclass is
// unknown or leads back to itself is hung from Object, so the checker's passes always have a sound hierarchy to walk.
#pragma once

#include <optional>
#include <vector>

#include "parser/ast.h"
#include "typecheck/member_index.h"
#include "typecheck/symbols.h"

namespace djc {

// Where a class stands in the hierarchy.
struct Lineage {
  std::uint32_t depth = 0;
  // An ancestor, chosen so that any other is a logarithmic number of steps away. Every `if` asks for a common
  // superclass, so climbing one class at a time would take quadratic time in a deep hierarchy.
  ClassId jump{};
  bool beginsCycle = false;  // It is the first in the source of a cycle of inheritance, which was cut here.
  bool isInDoubt = false;    // It or an ancestor has a bad superclass or shares its name, so it may lack members.
};

struct Declarations {
  SymbolTables symbols;
  IdVector<ast::Symbol, std::optional<ClassId>> classNamed;  // The first, if there are two.
  MemberIndex<FieldId> fields;
  MemberIndex<MethodId> methods;
  IdVector<ClassId, Lineage> lineages;

  Type resolve(const ast::TypeName& name) const;
  ClassId nearestCommonSuperclass(ClassId one, ClassId other) const;
};

Declarations buildSymbolTables(const ast::Program& tree);

// The error type agrees with any other.
bool haveSameSignature(const MethodInfo& one, const MethodInfo& other);

// The classes of the source: all but Object.
inline IdRange<ClassId> declaredClasses(const ast::Program& tree) {
  return {1, static_cast<std::uint32_t>(tree.classes.size()) + 1};
}
inline const ast::Class& declarationOf(const ast::Program& tree, ClassId id) { return tree.classes[indexOf(id) - 1]; }

// For any method but `main`.
inline const ast::Method& declarationOf(const ast::Program& tree, const SymbolTables& symbols, MethodId id) {
  const ClassId owner = symbols.methods[id].owner.value();
  return declarationOf(tree, owner).methods[indexOf(id) - symbols.classes[owner].methods.first];
}

}  // namespace djc
