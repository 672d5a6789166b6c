// The ways of finding a method: an address in the header, a table and a search. And that the code grows in proportion.
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using Words = std::vector<dism::Word>;

std::size_t instructionsOf(const std::string& program, bool optimise) {
  return generateCode(checked(program), {.optimise = optimise}).program.code.size();
}

// Class Cn overrides method mn alone. The program makes the class that it reads, or else null, and calls every method.
std::string oneOverrideEach(int count) {
  const auto parameters = std::string("(nat a, nat b, nat c)");
  return "class B extends Object {" +
         repeated(count, [&](const auto& n) { return "nat m" + n + parameters + " { a + b + c; }\n"; }) + "}\n" +
         repeated(count,
                  [&](const auto& n) {
                    return "class C" + n + " extends B { nat m" + n + parameters + " { a * b * c; } }\n";
                  }) +
         "main { B b; nat k; nat x; k = readNat(); x = readNat();\n" +
         repeated(count, [](const auto& n) { return "if (k == " + n + ") { b = new C" + n + "(); } else { b; };\n"; }) +
         repeated(count, [](const auto& n) { return "printNat(b.m" + n + "(x, x + 1, x + 2));\n"; }) + "}";
}

// Its recursion has two versions, so the calls stay dispatches. Reading 0 leaves a null in the tree.
constexpr std::string_view kTree = R"(
  class Leaf extends Object { Leaf left; nat size() { 1; } }
  class Twice extends Leaf { nat size() { left.size() * 2; } }
  class Less extends Leaf { nat size() { left.size() - 1; } }
  main { Leaf tree; Leaf node; nat n; n = readNat();
         if (0 < n) { tree = new Leaf(); } else { null; };
         node = new Twice(); node.left = tree; tree = node;
         for (0; 0 < n; n = n - 1) {
           node = if (n == 1) { new Less(); } else { new Twice(); }; node.left = tree; tree = node; };
         printNat(tree.size()); })";

}  // namespace

TEST_CASE("dispatch code grows with the overrides, and not with classes times methods") {
  const bool optimise = GENERATE(false, true);
  CHECK(instructionsOf(oneOverrideEach(1000), optimise) < 12 * instructionsOf(oneOverrideEach(100), optimise));
}

TEST_CASE("a search finds each class's version, and keeps the arguments") {
  const bool optimise = GENERATE(false, true);
  const bool branchOnGreater = GENERATE(false, true);
  const CodegenOptions options{.optimise = optimise, .branchOnGreater = branchOnGreater};
  const std::string program = oneOverrideEach(80);
  for (const int made : {0, 41, 79}) {
    Words expected(80, 4 + 5 + 6);
    expected[made] = 4 * 5 * 6;
    CHECK(execute(program, std::to_string(made) + " 4", options).printed == expected);
  }
  CHECK(execute(program, "80 4", options).haltCode == 88);
}

TEST_CASE("a switch on late classes has no entries for the early ones") {
  const auto withUnusedClasses = [](int count) {
    return "class P extends Object { nat m() { 1; } }\n" +
           repeated(count, [](const auto& n) { return "class C" + n + " extends P {}\n"; }) +
           "class Y extends P { nat m() { 2; } } class Z extends Y { nat m() { 3; } }\n"
           "main { Y y; new P(); if (readNat() == 0) { y = new Y(); } else { y; };"
           "       if (readNat() == 0) { y = new Z(); } else { y; }; printNat(y.m()); }";
  };
  CHECK(instructionsOf(withUnusedClasses(1000), true) == instructionsOf(withUnusedClasses(100), true));
  CHECK(execute(withUnusedClasses(100), "1 0").printed == Words{3});
  CHECK(execute(withUnusedClasses(100), "1 1").haltCode == 88);
}

TEST_CASE("the only method that is dispatched needs no table, and still stops at null") {
  const bool branchOnGreater = GENERATE(false, true);
  const CodegenOptions options{.branchOnGreater = branchOnGreater};
  CHECK(dismOf(kTree, options).find("Table") == std::string::npos);
  CHECK(execute(kTree, "5", options).printed == Words{31});
  CHECK(execute(kTree, "0", options).haltCode == 88);
}

TEST_CASE("a recursion through a dispatch becomes a direct one") {
  const char* program = R"(
    class List extends Object { nat hash() { 7; } }
    class Cons extends List { List rest; nat hash() { rest.hash() * 3; } }
    main { List list; Cons cell; nat n; list = new List();
           for (n = readNat(); 0 < n; n = n - 1) { cell = new Cons(); cell.rest = list; list = cell; };
           printNat(list.hash()); })";
  const std::string text = toPassesText(checked(program), {.shownPass = "recursive-dispatch"});
  CHECK(text.find("call Cons.hash") != std::string::npos);
  CHECK(text.find("= dispatch") == std::string::npos);
  CHECK(execute(program, "4").printed == Words{7 * 81});
}

}  // namespace djc::testing
