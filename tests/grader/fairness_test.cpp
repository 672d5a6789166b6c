// What the reference makes of a case: whether it is fair, and which lines a rejection may name.
#include <set>
#include <string>

#include "grader/suite/question.h"
#include "tests/harness/catch.h"

namespace djc::grader {
namespace {

Question questionOf(const std::string& source, const std::string& flags = "",
                    const Rules& rules = {.checkLines = true}) {
  Case asked{.source = source};
  asked.flags.read(flags);
  return prepare(asked, rules);
}

bool isFair(const std::string& source, const std::string& flags = "") { return questionOf(source, flags).isAsked(); }

// The lines of `source` that end in an empty comment are just those that a compiler may name.
void checkLines(const std::string& source) {
  const Source text("", source);
  std::set<std::uint32_t> marked;
  for (std::uint32_t line = 1; line <= text.lineCount(); ++line) {
    if (text.text(text.spanOfLine(line)).ends_with("//")) marked.insert(line);
  }
  INFO(source);
  CHECK(questionOf(source).errorLines == marked);
}

}  // namespace

TEST_CASE("a case that needs over half of memory is unfair, unless it is sure to run out") {
  const auto recursing = [](const std::string& depth) {
    return "class A extends Object { nat m(nat n) { if (n == 0) { 0; } else { m(n - 1); }; } }\n"
           "main { new A().m(" +
           depth + "); }";
  };
  CHECK(isFair(recursing("5400")));  // Each frame has six words.
  CHECK_FALSE(isFair(recursing("5500")));
  CHECK_FALSE(isFair(recursing("60000")));
  CHECK(isFair(recursing("70000")));
  CHECK(isFair(recursing("4600"), "--edition=2023"));  // And here it has seven.
  CHECK_FALSE(isFair(recursing("4700"), "--edition=2023"));
}

TEST_CASE("a static and an instance field of one name are unfair only as the one error, in one class") {
  const std::string clash = "class A extends Object { static nat x; nat x; } ";
  CHECK_FALSE(isFair(clash + "main { 0; }"));
  CHECK(questionOf(clash + "main { 0; }", "", {.assignment = Assignment::Ast}).isAsked());
  CHECK(isFair(clash + "main { y; }"));
  CHECK(isFair("class A extends Object { static nat x; static nat x; } main { 0; }"));
  CHECK(isFair("class A extends Object { static nat x; } class B extends A { nat x; } main { 0; }"));
}

TEST_CASE("unusual characters and djc's own limits are unfair") {
  CHECK(isFair("main { 0; @ }"));
  CHECK(isFair("main { 0; } // caf\xC3\xA9\f"));
  CHECK_FALSE(isFair("main {\f0; }"));
  CHECK_FALSE(isFair("main { nat caf\xC3\xA9; 0; }"));
  CHECK_FALSE(isFair("main { " + std::string(30'000, '!') + "true; }"));
}

TEST_CASE("any line of the faulty expression may be named") {
  checkLines("main {\n 0;\n 1 + //\n 2 + //\n null //\n ; //\n 0;\n}");
  checkLines("main {\n 0;\n if (1) { //\n 0; //\n } else { 0; }; //\n 0;\n}");
  checkLines("main {\n nat n; //\n 0;\n n = //\n true; //\n 0;\n}");
  checkLines("main {\n printNat(\n missing + 1); //\n 0;\n 1 + true; //\n}");
}

TEST_CASE("any line of the faulty declaration may be named, or of the one that it clashes with") {
  checkLines("class A extends Object { //\n} //\nclass B extends Object { }\nclass A extends B { } //\nmain { 0; }");
  checkLines("class A extends Object {\n nat x; //\n nat y;\n nat //\n x; //\n}\nmain { 0; }");
  checkLines(
      "class A extends Object {\n nat m(nat n) { //\n 0; } //\n nat k(nat n) { 0; }\n nat m(A a) { 0; } //\n}\nmain { "
      "0; }");
  checkLines("class A extends Object {\n nat //\n m(nat n) { //\n 0;\n null; //\n } //\n}\nmain { 0; }");
  std::string cycle;
  for (int index = 0; index < 9; ++index) {
    cycle += "class C" + std::to_string(index) + " extends C" + std::to_string((index + 1) % 9) + " { } //\n";
  }
  checkLines("class A extends Object { }\n" + cycle + "main { 0; }");
}

TEST_CASE("a syntax error may be named where it is seen or where it is caused") {
  checkLines("main {\n 0 //\n\n 1; //\n 2 +;\n}");
  checkLines("main {\n 1 +; //\n 0;\n @ //\n}");
  checkLines("main { //\n 0;\n 1; //\n //");
}

}  // namespace djc::grader
