// The scanner and the parser, through their dumps.
#include <sstream>

#include "parser/course_tree.h"
#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using namespace std::string_literals;

std::string tokensOf(const std::string& text, std::string_view flags = "") {
  return dumpOf(Product::Tokens, text, flags);
}

// The expression with each operator before its operands: "PLUS(a,TIMES(b,c))".
std::string shapeOf(const std::string& expression, std::string_view flags = "--edition=all") {
  const Edition edition = editionOf(flags);
  const auto tree = parseSource(Source("test.dj", "main { " + expression + "; }"), edition);
  if (!tree.value) return "rejected";
  constexpr std::uint32_t kTop = 2;
  std::string shape;
  std::uint32_t depth = kTop;
  walkCourseTree(*tree.value, edition, [&](const CourseNode& node) {
    if (node.depth < kTop) return;
    if (!shape.empty()) shape += node.depth > depth ? "(" : std::string(depth - node.depth, ')') + ",";
    shape += node.value.empty() ? node.kind.substr(0, node.kind.rfind("_EXPR")) : node.value;
    depth = node.depth;
  });
  return shape + std::string(depth - kTop, ')');
}

TEST_CASE("the longest match wins") {
  CHECK(tokensOf("main mainly 867yy === 007") ==
        "MAIN ID(mainly) NATLITERAL(867) ID(yy) EQUALITY ASSIGN NATLITERAL(007) ENDOFFILE\n");
}

TEST_CASE("every token has the course's name") {
  CHECK(tokensOf("class extends static final nat bool Object if else for while new this instanceof assert true false "
                 "null printNat readNat + - * < > ! && || . ; , { } ( )",
                 "--edition=all --with=object-keyword") ==
        "CLASS EXTENDS STATIC FINAL NATTYPE BOOLTYPE OBJECT IF ELSE FOR WHILE NEW THIS INSTANCEOF ASSERT TRUELITERAL "
        "FALSELITERAL NUL PRINTNAT READNAT PLUS MINUS TIMES LESS GREATER NOT AND OR DOT SEMICOLON COMMA LBRACE RBRACE "
        "LPAREN RPAREN ENDOFFILE\n");
}

TEST_CASE("a word that an edition lacks is a name, and a sign that it lacks is illegal") {
  CHECK(tokensOf("while final assert Object") == "ID(while) ID(final) ID(assert) ID(Object) ENDOFFILE\n");
  CHECK(tokensOf("for bool true static", "--edition=2021") == "ID(for) ID(bool) ID(true) ID(static) ENDOFFILE\n");
  CHECK(tokensOf("a\n|| b") == "Lex error on line 2: Illegal character |\n");
  CHECK(tokensOf("a < b", "--edition=2023") == "Lex error on line 1: Illegal character <\n");
}

TEST_CASE("underscores and leading zeros follow the edition") {
  CHECK(tokensOf("a_b") == "Lex error on line 1: Illegal character _\n");
  CHECK(tokensOf("a_b if_ 00 c_", "--edition=2023") == "ID(a_b) ID(if_) NATLITERAL(00) ID(c_) ENDOFFILE\n");
  CHECK(tokensOf("_a", "--edition=2023") == "Lex error on line 1: Illegal character _\n");
  CHECK(tokensOf("_ 1_a", "--edition=2021") == "ID(_) NATLITERAL(1) ID(_a) ENDOFFILE\n");
  CHECK(tokensOf("0070", "--edition=2021") == "NATLITERAL(0) NATLITERAL(0) NATLITERAL(70) ENDOFFILE\n");
}

TEST_CASE("a number fits in 32 bits, however many zeros come first") {
  CHECK(shapeOf("4294967295") == "4294967295");
  CHECK(shapeOf(repeat("0", 5000) + "4294967295") == "4294967295");
  CHECK(verdictOn("main { 4294967296; }") == "lex 1");
  CHECK(verdictOn("main { 04294967296; }") == "lex 1");
}

TEST_CASE("the first mistake in the file decides the stage") {
  CHECK(verdictOn("main { 1 1;\n $ }") == "parse 1");
  CHECK(verdictOn("main { $;\n 1 1; }") == "lex 1");
  CHECK(verdictOn("main { x;\n 1 1; }") == "parse 2");
  CHECK(tokensOf("1 != 2") == "NATLITERAL(1) NOT ASSIGN NATLITERAL(2) ENDOFFILE\n");
}

TEST_CASE("words that have hints are still good names") {
  CHECK(verdictOn("main { nat while; nat return; nat public; while = return + public; }") == "ok");
  CHECK(verdictOn("class int extends Object { int void(int assert) { assert; } } main { int i; i.void(i); }") == "ok");
}

TEST_CASE("a file gives the same tree and lines however it was saved") {
  const std::string newline = GENERATE("\r\n"s, "\r"s);
  const auto program = [](const std::string& end, const std::string& last) {
    return "main {" + end + "// \xFF\0 any bytes"s + end + end + "  1;" + end + last;
  };
  CHECK(dumpOf(Product::Tree, "\xEF\xBB\xBF" + program(newline, "} // no newline")) ==
        dumpOf(Product::Tree, program("\n", "}\n")));
  CHECK(errorsIn(program(newline, "x; }")) == errorsIn(program("\n", "x; }\n")));
  CHECK(errorsIn(program(newline, "2;")) == errorsIn(program("\n", "2;\n\n")));
}

TEST_CASE("a file in another encoding is named as such") {
  const auto heading = [](const std::string& text) { return errorsIn(text).substr(0, errorsIn(text).find('\n')); };
  const std::string utf16 = "test.dj:1:1: error: this file is saved as UTF-16; save it as UTF-8";
  CHECK(heading("\xFF\xFEm\0a\0"s) == utf16);
  CHECK(heading("\xFE\xFF\0m\0a"s) == utf16);
  CHECK(heading("m\0a\0i\0n\0"s) == utf16);
  CHECK(heading("\xFF\xFE\0\0m\0\0\0"s) == "test.dj:1:1: error: this file is saved as UTF-32; save it as UTF-8");
  CHECK(tokensOf("\xFF\xFEm\0"s) == "Lex error on line 1: Illegal character \\xFF\n");
  CHECK(heading("main { 2 \x96 1; }") ==
        "test.dj:1:10: error: long dash (U+2013), probably pasted from a PDF or a word processor; type `-`");
  CHECK(heading("main { \0 }"s) == "test.dj:1:8: error: illegal character `\\x00`");
}

TEST_CASE("precedence that all schemes share") {
  const std::string flags = "--edition=all --precedence="s + GENERATE("A", "B", "C");
  CHECK(shapeOf("1 - 2 - 3 * 4", flags) == "MINUS(MINUS(1,2),TIMES(3,4))");
  CHECK(shapeOf("1 || 2 && 3 || 4", flags) == "OR(OR(1,AND(2,3)),4)");
  CHECK(shapeOf("1 + b = 2 + 3", flags) == "PLUS(1,ASSIGN(b,PLUS(2,3)))");
  CHECK(shapeOf("1 + assert a = b = 2", flags) == "PLUS(1,ASSERT(ASSIGN(a,ASSIGN(b,2))))");
  CHECK(shapeOf("!this.f instanceof C", flags) == "NOT(INSTANCEOF(DOT_ID(THIS,f),C))");
  CHECK(shapeOf("while (1) { 2; } * 3", flags) == "TIMES(WHILE(1,EXPR_LIST(2)),3)");
  CHECK(shapeOf("1 < 2 > 3", flags) == "rejected");
  CHECK(shapeOf("1 == 2 == 3", flags) == "rejected");
  CHECK(shapeOf("(a) = 1", flags) == "rejected");
}

TEST_CASE("precedence that differs between schemes") {
  CHECK(shapeOf("1 == 2 < 3", "--precedence=A") == "rejected");
  CHECK(shapeOf("1 > 2 == 3", "--precedence=A --with=greater") == "rejected");
  CHECK(shapeOf("1 == 2 > 3", "--precedence=B --with=greater") == "EQUALITY(1,GREATER_THAN(2,3))");
  CHECK(shapeOf("1 == 2 < 3", "--precedence=C") == "LESS_THAN(EQUALITY(1,2),3)");
  CHECK(shapeOf("1 > 2 == 3", "--precedence=C --with=greater") == "GREATER_THAN(1,EQUALITY(2,3))");
  CHECK(shapeOf("!1 + 2", "--precedence=A") == "PLUS(NOT(1),2)");
  CHECK(shapeOf("!1 + 2 == 3", "--precedence=C") == "EQUALITY(NOT(PLUS(1,2)),3)");
  CHECK(shapeOf("1 * !2 + 3", "--precedence=C") == "TIMES(1,NOT(PLUS(2,3)))");
}

TEST_CASE("each kind of expression has the course's node") {
  CHECK(shapeOf("o.f = f(null)", "") == "DOT_ASSIGN(ID(o),f,METHOD_CALL(f,NULL))");
  CHECK(shapeOf("new C().m(true, false).n()") ==
        "DOT_METHOD_CALL(DOT_METHOD_CALL(NEW(C),m,ARG_LIST(TRUE_LITERAL,FALSE_LITERAL)),n,ARG_LIST)");
  CHECK(shapeOf("if (1) { 2; 3; } else { printNat(readNat()); }") ==
        "IF_THEN_ELSE(1,EXPR_LIST(2,3),EXPR_LIST(PRINT(READ)))");
  CHECK(shapeOf("for (1; 2; 3) { new Object(); }", "--edition=2022") == "FOR(1,2,3,EXPR_LIST(NEW(OBJ_TYPE)))");
}

TEST_CASE("the tree dump of a class") {
  CHECK(dumpOf(Product::Tree,
               "class C extends Object {\n  static bool s;\n  nat f(C c) {\n    1;\n  }\n}\nmain { nat n; 0; }\n") ==
        "0:PROGRAM   (ends on line 7)\n"
        "1:  CLASS_DECL_LIST   (ends on line 6)\n"
        "2:    CLASS_DECL   (ends on line 6)\n"
        "3:      AST_ID(C)   (ends on line 1)\n"
        "3:      AST_ID(Object)   (ends on line 1)\n"
        "3:      STATIC_VAR_DECL_LIST   (ends on line 2)\n"
        "4:        STATIC_VAR_DECL   (ends on line 2)\n"
        "5:          BOOL_TYPE   (ends on line 2)\n"
        "5:          AST_ID(s)   (ends on line 2)\n"
        "3:      VAR_DECL_LIST   (ends on line 1)\n"
        "3:      METHOD_DECL_LIST   (ends on line 5)\n"
        "4:        METHOD_DECL   (ends on line 5)\n"
        "5:          NAT_TYPE   (ends on line 3)\n"
        "5:          AST_ID(f)   (ends on line 3)\n"
        "5:          AST_ID(C)   (ends on line 3)\n"
        "5:          AST_ID(c)   (ends on line 3)\n"
        "5:          VAR_DECL_LIST   (ends on line 3)\n"
        "5:          EXPR_LIST   (ends on line 4)\n"
        "6:            NAT_LITERAL_EXPR(1)   (ends on line 4)\n"
        "1:  VAR_DECL_LIST   (ends on line 7)\n"
        "2:    VAR_DECL   (ends on line 7)\n"
        "3:      NAT_TYPE   (ends on line 7)\n"
        "3:      AST_ID(n)   (ends on line 7)\n"
        "1:  EXPR_LIST   (ends on line 7)\n"
        "2:    NAT_LITERAL_EXPR(0)   (ends on line 7)\n");
}

TEST_CASE("the tree dump shows final and parameter lists where an edition has them") {
  std::istringstream dump(
      dumpOf(Product::Tree,
             "final class A extends B { nat f() { 0; } }\nclass B extends A { final nat g(nat n) { 0; } } main { 0; }",
             "--edition=2021 --with=parameter-lists"));
  std::string declarations;
  for (std::string word; dump >> word;) {
    if (word.find("FINAL") != std::string::npos || word.starts_with("PARAM") || word.starts_with("STATIC")) {
      declarations += word + " ";
    }
  }
  CHECK(declarations ==
        "FINAL_CLASS_DECL NONFINAL_METHOD_DECL PARAM_DECL_LIST NONFINAL_CLASS_DECL FINAL_METHOD_DECL PARAM_DECL_LIST "
        "PARAM_DECL ");
}

TEST_CASE("the picture of a tree joins each node to its parent") {
  const std::string dot = dumpOf(Product::TreeDot, "main { 1 + x; }");
  CHECK(dot.starts_with("digraph tree {\n"));
  CHECK(dot.substr(dot.find("  n4 [")) ==
        "  n4 [label=\"PLUS_EXPR\", fillcolor=aliceblue];\n  n3 -> n4;\n"
        "  n5 [label=\"NAT_LITERAL_EXPR\\n1\", fillcolor=lightyellow];\n  n4 -> n5;\n"
        "  n6 [label=\"ID_EXPR\", fillcolor=aliceblue];\n  n4 -> n6;\n"
        "  n7 [label=\"AST_ID\\nx\", fillcolor=lightyellow];\n  n6 -> n7;\n}\n");
}

}  // namespace
}  // namespace djc::testing
