// The symbol tables: every class, field, method and variable of a program, by id.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parser/ast.h"

namespace djc {

enum class ClassId : std::uint32_t {};     // Object is 0, then the classes in source order, as the course numbers them.
enum class FieldId : std::uint32_t {};     // In source order, static or not.
enum class MethodId : std::uint32_t {};    // In source order, so `main` is the last.
enum class VariableId : std::uint32_t {};  // Within one method: its parameters, then its locals.

constexpr ClassId kObjectClass{0};

// As in Java. Arguments pass through words that are set aside for the whole run, and memory has few to spare.
constexpr std::uint32_t kParameterLimit = 255;

struct Type {
  enum class Kind : std::uint8_t { Nat, Bool, Null, Class, Error };
  Kind kind = Kind::Error;
  ClassId classId{};  // Only for Kind::Class.

  bool isReference() const { return kind == Kind::Class || kind == Kind::Null; }
  bool operator==(const Type&) const = default;
};

struct VariableInfo {
  std::string name;
  Span span;  // Of the name.
  Type type;
};

struct FieldInfo : VariableInfo {
  ClassId owner{};
  bool isStatic = false;
  // From 0: its place among all the statics of the program, or among an object's fields, inherited ones first.
  std::uint32_t slot = 0;
};

struct MethodInfo {
  std::string name;
  Span span;                     // Of the name.
  std::optional<ClassId> owner;  // None for `main`.
  Type result;
  std::uint32_t parameterCount = 0;
  IdVector<VariableId, VariableInfo> variables;
  ast::ExprList body;
  Span bodySpan;  // From brace to brace.
  bool isFinal = false;
  std::optional<MethodId> overrides;  // The nearest method of this name in a superclass.
};

struct ClassInfo {
  std::string name;
  Span span;                          // Of the name.
  std::optional<ClassId> superclass;  // None for Object.
  bool isFinal = false;
  IdRange<FieldId> fields;  // Declared here, not inherited.
  IdRange<MethodId> methods;
  std::uint32_t objectFieldCount = 0;  // Inherited fields included, statics not.
  // A pre-order walk of the hierarchy numbers this class `preorder` and its descendants up to `preorderEnd - 1`.
  std::uint32_t preorder = 0;
  std::uint32_t preorderEnd = 0;
};

struct SymbolTables {
  IdVector<ClassId, ClassInfo> classes;
  IdVector<FieldId, FieldInfo> fields;
  IdVector<MethodId, MethodInfo> methods;
  std::uint32_t staticCount = 0;

  MethodId main() const { return static_cast<MethodId>(methods.size() - 1); }

  std::string_view nameOf(Type type) const {
    switch (type.kind) {
      case Type::Kind::Nat: return "nat";
      case Type::Kind::Bool: return "bool";
      case Type::Kind::Null: return "null";
      case Type::Kind::Class: return classes[type.classId].name;
      default: return "?";
    }
  }

  // `Class.method`, or `main`.
  std::string fullNameOf(MethodId id) const {
    const MethodInfo& method = methods[id];
    return method.owner ? classes[*method.owner].name + "." + method.name : "main";
  }

  bool isSubclass(ClassId lower, ClassId upper) const {
    const std::uint32_t number = classes[lower].preorder;
    return classes[upper].preorder <= number && number < classes[upper].preorderEnd;
  }
};

}  // namespace djc
