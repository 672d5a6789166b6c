// What the front end still knows of a program that has errors, and the advice that it checks before giving.
#include <fmt/format.h>

#include <string>

#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

// Each method with its variables, and the type of each of its statements.
std::string sketchOf(const std::string& text) {
  const Analysis analysis = analyse(Source("test.dj", text), defaultEdition());
  const CheckedProgram& program = analysis.program;
  std::string sketch;
  for (const MethodId id : program.symbols.methods.ids()) {
    sketch += program.symbols.fullNameOf(id) + "(";
    for (const VariableInfo& variable : program.symbols.methods[id].variables) sketch += variable.name;
    sketch += ")";
    for (const ast::ExprId statement : program.tree[program.symbols.methods[id].body]) {
      sketch += fmt::format(" {}", program.tree.as<ast::Error>(statement) != nullptr
                                       ? "error"
                                       : program.symbols.nameOf(program.types[statement]));
    }
    sketch += "; ";
  }
  return sketch;
}

TEST_CASE("a tree keeps all but the broken statement") {
  CHECK(sketchOf("main { nat x; x; x + ; true; }") == "main(x) nat error bool; ");
  CHECK(sketchOf("main { nat x = 1; x; y; }") == "main(x) error nat ?; ");
  CHECK(sketchOf("class A { nat f(nat) { this; } } main { new A(); }") == "A.f() A; main() A; ");
  CHECK(sketchOf("main { 0;" + repeat("$;", 60) + "true; }") == "main() nat" + repeat(" error", 60) + " bool; ");
  CHECK(sketchOf("main {" + repeat("y();", 60) + "true; }") == "main()" + repeat(" ?", 60) + " bool; ");
  CHECK(sketchOf("main { 0; if (true) { 1; $; 2; } else { 3; }; $; }") == "main() nat nat error; ");
  CHECK(sketchOf("") == "main(); ");
}

TEST_CASE("a tree keeps every method when braces do not balance") {
  const auto withFirstBody = [](const std::string& body) {
    return sketchOf("class A extends Object { nat f(nat n) " + body + " A g(A a) { a; } } main { new A(); }");
  };
  CHECK(withFirstBody("{ n;") == "A.f(n) nat; A.g(a) A; main() A; ");
  CHECK(withFirstBody("n; }") == "A.f(n) nat; A.g(a) A; main() A; ");
  CHECK(withFirstBody("{ n; } true; } }") == "A.f(n) nat bool; A.g(a) A; main() A; ");
  CHECK(withFirstBody("{ n; if (true) { this.") == "A.f(n) nat error; A.g(a) A; main() A; ");
}

TEST_CASE("no edition is advised for what no edition accepts") {
  const auto messageFor = [](const std::string& text, std::string_view flags = "") {
    return checkSource(Source("test.dj", text), editionOf(flags)).diagnostics.all().at(0).message;
  };
  CHECK(messageFor("main { nat a, b; 0; }") == "a declaration names only one variable");
  CHECK(verdictOn("main { nat a, b; 0; }") == "lex 1");
  CHECK(messageFor("main { printNat(1, 2); }") == "expected `)`, found `,`");
  CHECK(messageFor("main { for (0, 0; true; 0) { 0; }; }") == "expected `;`, found `,`");
  CHECK(messageFor("main { a->b; }") == "expected an expression, found `>`");
  CHECK(messageFor("class A extends Object { final nat x; } main { 0; }") == "`final` is not in DJ 2024; remove it");
  CHECK(messageFor("main { new bool(); }", "--edition=2021") ==
        "`bool` is not in DJ 2021; use a `nat`, with 0 for false");
  CHECK(messageFor("class A extends Object { static nat f(nat n) { n; } } main { 0; }", "--edition=2021").find("--") ==
        std::string::npos);
}

TEST_CASE("the year that is advised has all that the program uses") {
  const auto adviceFor = [](const std::string& test) {
    const std::string errors = errorsIn("main { while (" + test + ") { 0; }; }");
    return errors.substr(errors.find("--"), errors.find('\n') - errors.find("--"));
  };
  CHECK(adviceFor("0 < 1") == "--edition=2021");
  CHECK(adviceFor("0 && 1") == "--edition=2023");
  CHECK(adviceFor("true") == "--with=while");
}

}  // namespace
}  // namespace djc::testing
