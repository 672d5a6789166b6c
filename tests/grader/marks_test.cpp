// Right marks for compilers as students really write them. Each mock does what one recorded in the course does.
#include <string>
#include <string_view>
#include <vector>

#include "grader/judge/dumps.h"
#include "grader/judge/messages.h"
#include "tests/grader/course.h"

namespace djc::testing {
namespace {

using Lines = std::vector<std::uint32_t>;

std::string textOf(const std::vector<grader::DumpItem>& items) {
  std::string text;
  for (const grader::DumpItem& item : items) text += (text.empty() ? "" : " ") + item.text;
  return text;
}

std::string tokensIn(std::string_view printed) { return textOf(grader::readTokenDump(printed)); }
std::string nodesIn(std::string_view printed) { return textOf(grader::readTreeDump(printed)); }

}  // namespace

TEST_CASE("what is printed around a token dump does not count") {
  const std::string printed = GENERATE(
      "file name: MAIN.dj \nMAIN ID(x) ENDOFFILE\n", "*** TOKENS FOR a.dj ***\nMAIN\nID(x)\nENDOFFILE\nDONE\n",
      "LEXER OUTPUT\r\nMAIN ID(x) ENDOFFILE \r\n", "Tokens of a.dj: MAIN ID(x) ENDOFFILE The scan is at an end",
      "MAIN\nskipping a comment\nID(x) ENDOFFILE", "\x1B[1;32mMAIN\x1B[0m ID(x) ENDOFFILE\x1B[0m\n\x1B[");
  CHECK(tokensIn(printed) == "MAIN ID(x) ENDOFFILE");
}

TEST_CASE("an extra or misspelt token counts wherever it is") {
  CHECK(tokensIn("COMMENT\nMAIN\nENDOFFILE") == "COMMENT MAIN ENDOFFILE");
  CHECK(tokensIn("MAIN\nNULL\nENDOFFILE") == "MAIN NULL ENDOFFILE");
  CHECK(tokensIn("@ MAIN null this NUL ENDOFFILE") == "@ MAIN null this NUL ENDOFFILE");
  CHECK(tokensIn("MAIN ENDOFFILE SEMICOLON\nENDOFFILE") == "MAIN ENDOFFILE SEMICOLON ENDOFFILE");
}

TEST_CASE("what is printed around a tree dump does not count, and every node does") {
  CHECK(nodesIn("1: main { 0; }\n12:30 start\nTree: 0:PROGRAM   (ends on line 1)\nnote\n1:  EXPR_LIST\n2 nodes\n") ==
        "0:PROGRAM 1:EXPR_LIST");
  CHECK(nodesIn("0:PROGRAM\n1: (null)\n1:EXPR_LIST\nunknown (ends on line 2)") ==
        "0:PROGRAM 1:(null) 1:EXPR_LIST unknown");
  CHECK(nodesIn("2:    FALSE_LITERAL_EXPR(0)   (ends on line 1)\r\n\n") == "2:FALSE_LITERAL_EXPR");
  CHECK(nodesIn("2: NAT_LITERAL_EXPR(0)") == "2:NAT_LITERAL_EXPR(0)");
}

TEST_CASE("a banner costs no marks, and a wrong line of a dump is quoted as it was printed") {
  const Course course;
  course.script("lexer", "echo \"file name: $1\"; djc --emit=tokens \"$1\"; echo Exiting.");
  expect(course.run("dj-grade run suite --stage lex --compiler ./lexer"), 0, {"2 passed"});
  course.script("parser", "echo '*** begin tree ***'; djc --emit=ast \"$1\" | sed \"$EDIT\"; echo '*** end tree ***'");
  expect(course.run("dj-grade run suite --stage ast --compiler 'EDIT= ./parser'"), 0, {"2 passed"});
  expect(course.run("dj-grade run suite --stage ast --compiler 'EDIT=s/READ_/Read/ ./parser'"), 1,
         {"1 passed, 1 failed", "| 4:        ReadEXPR   (ends on line 1)\n"});
  expect(course.run("dj-grade run suite --stage ast --compiler 'EDIT=/READ/p ./parser'"), 1, {"1 passed, 1 failed"});
  expect(course.run("dj-grade run suite --stage ast --compiler 'EDIT=d ./parser'"), 1,
         {"prints no nodes on standard output\n        | *** begin tree ***"});
}

TEST_CASE("a report of a lexical error is told from the mere mention of one") {
  for (const char* text : {"MAIN Lex error on line 2: Illegal character @", "\x1B[31mLEXICAL ERROR\x1B[0m",
                           "Found 10 lexical errors.", "Lexer errors: 2"}) {
    CHECK(grader::hasLexErrorMessage(text));
  }
  for (const char* text : {"ID(lex) ID(error)", "No lexical error found", "Done (0 lexical errors)", "Lex errors: 0",
                           "Checking for lexical errors...", "Finished without lex errors"}) {
    CHECK_FALSE(grader::hasLexErrorMessage(text));
  }
}

TEST_CASE("a scanner that reports an illegal character and goes on has rejected the program") {
  const Course course;
  course.write("stray/stray.dj", "main {\n  1; @\n}\n");
  course.script("mock", "grep -q @ \"$1\" && echo 'Lex error on line 2: Removing illegal character @'; exit 0");
  expect(course.run("dj-grade run stray --compiler ./mock --check-lines"), 0, {"1 passed"});
  course.script("mock", "grep -q + \"$1\" && echo 'Lex error on line 1: Removing illegal character +'; exit 0");
  for (const std::string stage : {"lex", "parse", "ast", "check", "run"}) {
    expect(course.run("dj-grade run suite/sum.dj --compiler ./mock --stage " + stage), 1,
           {"rejects it, by reporting a lexical error"});
  }
}

TEST_CASE("an uncaught exception is a crash, and no rejection") {
  const Course course;
  const auto verdictOn = [&](const std::string& ending) {
    course.script("mock", "grep -q cuont \"$1\" || exit 0\n" + ending);
    return course.run("dj-grade run suite/typo.dj --compiler ./mock");
  };
  expect(verdictOn("printf 'Traceback (most recent call last):\\n a\\n b\\n c\\n d\\nKeyError: 1\\n' >&2; exit 1"), 1,
         {"crashes with an uncaught exception of Python", "| KeyError: 1"});
  expect(verdictOn("echo 'Exception in thread \"main\" java.lang.NullPointerException' >&2; exit 1"), 1,
         {"crashes with an uncaught exception of Java"});
  expect(verdictOn("printf 'dj.SemanticException: line 3\\n\\tat dj.Main.main\\n' >&2; exit 1"), 0, {"1 passed"});
}

TEST_CASE("the line of an error is found however the message is worded") {
  using grader::readErrorLines;
  for (const char* text :
       {"0:PROGRAM (ends on line 9)\nSemantic analysis error on line 4:\n  see line 2",
        "Overriding m in line 1\x1B[31m\nSemantic analysis error on line \x1B[1m4 >>>", "bad12.dj:4:3: error: no",
        "bad12.dj:4 error", "Line 4: undeclared", "error (line #4, column 2)", "Error at 4:17",
        "Undeclared variable (on line 4)", "ERROR, line number: 4"}) {
    INFO(text);
    CHECK(readErrorLines(text) == Lines{4});
  }
  CHECK(readErrorLines("Class names must be unique (on line 1 and 3 and 5)") == Lines{1, 3});
  CHECK(readErrorLines("error 3").empty());
}

TEST_CASE("with --edition, djc passes what holds in that edition, and the rest is skipped") {
  const Course course;
  course.write("suite/less.dj", "main { if (1 < 2) { printNat(1); } else { 0; }; }");
  course.write("suite/less.out", "1\nhalt 0\n");
  course.write("suite/greater.dj", "main { 2 > 1; }");
  course.write("suite/greater.out", "reject\n");
  const std::string command = GENERATE("dj-grade run --edition=2022", "DJC_FLAGS=--edition=2022 dj-grade run");
  const Outcome outcome = course.run(command + " --compiler djc suite");
  expect(outcome, 0, {"skip  less: it was written for DJ 2024", "2 passed, 0 failed, 2 skipped"});
  CHECK(outcome.err.empty());

  course.write("suite/sum.out", "41\nhalt 0\n");  // This holds in no edition, so it is the staff's last word.
  expect(course.run(command + " --compiler djc suite"), 1, {"warning: grading by suite/sum.out", "FAIL  sum"});
}

TEST_CASE("a number is decimal, and a name in brackets is a name") {
  const Course course;
  expect(course.run("dj-grade fuzz --compiler djc --count 010 --level 01 --timeout 09"), 0, {"in 10 programs"});
  course.emitter("mock", "mov 1 0 jmp 0 0");
  expect(course.run("dj-grade run --compiler ./mock suite/sum.dj --max-steps 010"), 1, {" of 10\n"});
  course.run("mv suite '[2024]'; cp '[2024]/sum.dj' '[a,b]'");
  expect(course.run("dj-grade run --compiler djc '[2024]'"), 0, {"2 passed"});
  expect(course.run("djc --check '[a,b]'"), 0, {});
}

TEST_CASE("the command that repeats a failure names the edition once, and JUnit has times") {
  const Course course;
  course.emitter("mock", "hlt 0");
  expect(course.run("dj-grade run --compiler ./mock --edition=2021 --level 1 --stage run --with=for"), 1,
         {"--level 1 --edition=2021 --with=for "});
  const Outcome report = course.run("dj-grade run --compiler djc suite --format junit");
  expect(report, 0, {"<testsuites time=\"", "skipped=\"0\" time=\"", "name=\"sum\" time=\""});
}

}  // namespace djc::testing
