// The symbol tables and what the checker records. Its errors are in messages/.
#include <fmt/format.h>

#include <random>

#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"
#include "typecheck/declarations.h"

namespace djc::testing {
namespace {

CheckedProgram checked(const std::string& text, std::string_view flags = "") {
  INFO(errorsIn(text, flags));
  auto outcome = checkSource(Source("test.dj", text), editionOf(flags));
  REQUIRE(outcome.value);
  return std::move(*outcome.value);
}

std::string typeOf(const std::string& expression, std::string_view flags = "--edition=all") {
  const CheckedProgram program = checked(
      "class A extends Object { } class B extends A { } class C extends A { } class D extends B { }"
      "main { A a; B b; C c; D d; " +
          expression + "; }",
      flags);
  return std::string(program.symbols.nameOf(program.types[program.tree[program.tree.main.exprs].back()]));
}

TEST_CASE("an expression has the type of its rule") {
  CHECK(typeOf("a = d") == "A");
  CHECK(typeOf("a == d") == "bool");
  CHECK(typeOf("c instanceof B") == "bool");
  CHECK(typeOf("assert true") == "bool");
  CHECK(typeOf("for (a; false; b) { c; }") == "nat");
  CHECK(typeOf("if (true) { d; } else { 0; c; }") == "A");
  CHECK(typeOf("if (true) { null; } else { d; }") == "D");
  CHECK(typeOf("if (true) { null; } else { null; }") == "null");
  CHECK(typeOf("!(a == b) && 1 < 2 || c instanceof B", "--edition=all --without=bool") == "nat");
}

TEST_CASE("fields, methods and classes are numbered for the back end") {
  const SymbolTables symbols = checked(
                                   "class B extends A { static nat t; nat y; nat f(nat n) { bool local; 0; } }"
                                   "class Other extends Object { }"
                                   "class A extends Object { static nat s; nat w; nat x; nat f(nat n) { 0; } }"
                                   "main { 0; }")
                                   .symbols;
  std::string fields;
  for (const FieldInfo& field : symbols.fields) {
    fields += fmt::format("{}{}{} ", field.name, field.isStatic ? "@" : "+", field.slot);
  }
  CHECK(fields == "t@0 y+2 s@1 w+0 x+1 ");
  std::string classes;
  for (const ClassInfo& info : symbols.classes) {
    classes += fmt::format("{}:{}-{}/{} ", info.name, info.preorder, info.preorderEnd, info.objectFieldCount);
  }
  CHECK(classes == "Object:0-4/0 B:3-4/3 Other:1-2/0 A:2-4/2 ");
  CHECK(symbols.staticCount == 2);
  CHECK(symbols.methods[MethodId{0}].overrides == MethodId{1});
  CHECK(symbols.methods[MethodId{0}].variables[VariableId{1}].name == "local");
  CHECK_FALSE(symbols.methods[MethodId{1}].overrides);
  CHECK_FALSE(symbols.methods[symbols.main()].owner);
}

TEST_CASE("a bare name is a variable first, and a class, a method and a field may share a name") {
  const CheckedProgram program = checked(
      "class x extends Object { nat x; nat x(nat y) { x; y; x(0); new x(); 0; } nat g(nat x) { x; } } main { 0; }");
  const auto bindingAt = [&](std::uint32_t method, std::size_t index) {
    return program.bindings[program.tree[program.symbols.methods[MethodId{method}].body][index]];
  };
  CHECK(bindingAt(0, 0) == Binding(FieldId{0}));
  CHECK(bindingAt(0, 1) == Binding(VariableId{0}));
  CHECK(bindingAt(0, 2) == Binding(MethodId{0}));
  CHECK(bindingAt(0, 3) == Binding(ClassId{1}));
  CHECK(bindingAt(1, 0) == Binding(VariableId{0}));
}

TEST_CASE("the indexes agree with a plain climb of a random hierarchy") {
  constexpr unsigned kClassCount = 60;
  std::mt19937 random(GENERATE(1U, 2U, 3U, 4U));
  std::string text = "class C0 extends Object { nat m(nat n) { 0; } }";
  for (unsigned index = 1; index < kClassCount; ++index) {
    const unsigned parent = index - 1 - random() % std::min(index, 3U);
    text += fmt::format("class C{} extends C{} {{ nat {}(nat n) {{ 0; }} }}", index, parent,
                        random() % 4 == 0 ? "m" : "other");
  }
  const ast::Program tree = parseSource(Source("test.dj", text + "main { 0; }"), defaultEdition()).value.value();
  const Declarations declarations = buildSymbolTables(tree);
  const SymbolTables& symbols = declarations.symbols;
  for (const ClassId one : declaredClasses(tree)) {
    ClassId owner = one;
    while (declarationOf(tree, owner).methods[0].name.symbol != tree.classes[0].methods[0].name.symbol) {
      owner = symbols.classes[owner].superclass.value();
    }
    const auto found = declarations.methods.find(tree.classes[0].methods[0].name.symbol, symbols.classes[one].preorder);
    REQUIRE(symbols.methods[found.value()].owner == owner);

    for (const ClassId other : declaredClasses(tree)) {
      // A superclass comes before its subclasses here, so the later of the two is the one to climb.
      ClassId left = one;
      ClassId right = other;
      while (left != right) {
        ClassId& later = left > right ? left : right;
        later = symbols.classes[later].superclass.value();
      }
      REQUIRE(declarations.nearestCommonSuperclass(one, other) == left);
    }
  }
}

TEST_CASE("the passes run in order, so the first error is not always the first in the file") {
  CHECK(verdictOn(
            "class A extends Object { nat f(nat n) { true; } }\nclass B extends Object { Missing m; }\nmain { 0; }") ==
        "check 2");
}

TEST_CASE("the symbol dump has the course's type numbers, and needs no checking") {
  const std::string program =
      "final class A extends Gone { static nat s; A next; final Object f(nat n) { Lost l; x; } } main { A a; 0; }";
  CHECK(dumpOf(Product::Symbols, program, "--edition=all") ==
        "class Object (0) extends nothing (-4)\n"
        "final class A (1) extends Gone (-5)\n"
        "  static field s: nat (-1)\n"
        "  field next: A (1)\n"
        "  final method 0 f: Object (0)\n"
        "    parameter n: nat (-1)\n"
        "    local l: Lost (-5)\n"
        "main\n"
        "  local a: A (1)\n");
  CHECK(dumpOf(Product::Symbols, "main { bool b; 0; }") ==
        "class Object (0) extends nothing (-4)\nmain\n  local b: bool (-2)\n");
  CHECK(dumpOf(Product::Symbols, "main { bool b; 0; }", "--edition=2021") ==
        "class Object (0) extends nothing (-3)\nmain\n  local b: bool (-4)\n");
}

}  // namespace
}  // namespace djc::testing
