// The outline of a random program, drawn up before any body is written: its classes, fields and method signatures.
//
// The outline is what makes every program end, and most of them end well:
// - A method calls only methods of earlier groups, or those of its own group with less fuel.
// - A link field only ever points to an older object, so following links reaches null.
// - A reference that is called solid is never null, though a compiler can seldom prove that.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "reference/generator/generator.h"
#include "reference/generator/random.h"

namespace djc::reference {

// A type, and whether it admits null. Where an edition has no bool, Bool is a nat that is used as a test.
struct Kind {
  enum Sort : std::uint8_t { Nat, Bool, Object };
  Sort sort = Nat;
  std::size_t classIndex = 0;
  bool solid = false;
};

struct ClassPlan {
  std::string name;
  std::size_t parent = 0;
  bool hasMaker = false;  // A method `makeNAME` that sets the fields of a new object.
};

struct FieldPlan {
  enum Role : std::uint8_t {
    Ordinary,
    NeverRead,
    NeverWritten,
    Constant,  // Only ever assigned one literal.
    Link,
    Counter,  // Counts the rounds of one loop, and nothing else assigns it.
  };
  std::string name;
  std::size_t owner = 0;
  Kind kind;
  Role role = Ordinary;
  bool isStatic = false;
};

// A method and all its overrides.
struct Family {
  enum Recursion : std::uint8_t {
    None,
    Down,   // The first parameter falls to 0.
    Up,     // The first parameter rises to `depth`.
    Links,  // The receiver follows the field `link`.
  };
  std::string name;
  std::vector<std::size_t> owners;  // The first declares it.
  Kind result;
  std::vector<Kind> parameters;
  std::size_t group = 0;
  Recursion recursion = None;
  std::uint32_t depth = 0;
  std::uint32_t branches = 0;  // The most recursive calls that one call makes.
  std::size_t link = 0;
  std::uint64_t cost = 1;  // Roughly the expressions that a call evaluates; known once its bodies are written.
};

struct Plan {
  Plan(Random& random, const GeneratorOptions& given);

  bool has(Feature feature) const { return options.edition.has(feature); }
  bool isSubclass(std::size_t lower, std::size_t upper) const;
  std::vector<std::size_t> subclassesOf(std::size_t upper) const;  // Itself included.
  // Whether a value of one kind may be kept in a place of another.
  bool fits(const Kind& value, const Kind& place) const;
  Kind randomKind(Random& random) const;
  std::string spelling(const Kind& kind) const;

  GeneratorOptions options;
  std::vector<ClassPlan> classes;  // Object is first, and a class comes after its parent.
  std::vector<FieldPlan> fields;
  std::vector<Family> families;  // In order of group.

  std::vector<std::uint32_t> constants;  // Favourite literals, so that one test often settles another.
  std::vector<std::uint32_t> tastes;     // How much this program likes each way of writing an expression.
  std::uint32_t recklessness = 0;        // The chance in a hundred that a receiver may be null, or an assert fail.
  std::uint32_t scale = 0;               // From 1 to 4: how long its bodies are.
};

}  // namespace djc::reference
