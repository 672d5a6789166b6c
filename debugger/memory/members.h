// Finds classes and their members by the names that a user types.
#pragma once

#include <optional>
#include <string_view>

#include "typecheck/symbols.h"

namespace djc::debugger {

inline std::optional<ClassId> findClass(const SymbolTables& symbols, std::string_view name) {
  for (const ClassId id : symbols.classes.ids()) {
    if (symbols.classes[id].name == name) return id;
  }
  return std::nullopt;
}

// It may be inherited. Null if there is none.
inline const FieldInfo* findField(const SymbolTables& symbols, ClassId classId, std::string_view name) {
  for (std::optional<ClassId> owner = classId; owner; owner = symbols.classes[*owner].superclass) {
    for (const FieldId id : symbols.classes[*owner].fields) {
      if (symbols.fields[id].name == name) return &symbols.fields[id];
    }
  }
  return nullptr;
}

// The one that runs for an object of this class.
inline std::optional<MethodId> findMethod(const SymbolTables& symbols, ClassId classId, std::string_view name) {
  for (std::optional<ClassId> owner = classId; owner; owner = symbols.classes[*owner].superclass) {
    for (const MethodId id : symbols.classes[*owner].methods) {
      if (symbols.methods[id].name == name) return id;
    }
  }
  return std::nullopt;
}

}  // namespace djc::debugger
