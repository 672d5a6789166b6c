// Each kind of fault, planted by editing the text of --layout=course's output, and what is said of it.
#include <algorithm>

#include "reference/explain/report.h"
#include "tests/explain/subject.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

// Finds the line whose comment is `comment`, and gives the one `offset` instructions after it a new instruction.
struct Edit {
  std::string comment;
  int offset = 0;
  std::string instructions;
};

std::string editedText(const Subject& subject, const std::vector<Edit>& edits) {
  std::vector<std::string> lines;
  for (const ListingLine& line : course::list(subject.courseCode(), subject.source)) {
    if (!line.text.empty() && !line.text.starts_with(';')) lines.push_back(line.text);
  }
  std::vector<std::string> edited = lines;
  for (const Edit& edit : edits) {
    const auto found =
        std::ranges::find_if(lines, [&](const std::string& line) { return line.ends_with("; " + edit.comment); });
    REQUIRE(found != lines.end());
    std::string& line = edited[static_cast<std::size_t>(found - lines.begin() + edit.offset)];
    line = (line.starts_with('#') ? line.substr(0, line.find(':') + 1) : "") + " " + edit.instructions;
  }
  std::string text;
  for (const std::string& line : edited) text += line + "\n";
  return text;
}

reference::Explanation explainEdited(const Subject& subject, const std::vector<Edit>& edits) {
  return subject.explain(loadDism(editedText(subject, edits)));
}

std::string finding(const std::string& program, const std::vector<Edit>& edits) {
  const Subject subject(program, *findEdition("all"));
  const reference::Explanation explanation = explainEdited(subject, edits);
  return explanation.departure ? summarise(*explanation.departure, subject.source) : "nothing";
}

const std::string kNothing = "mov 0 0";

}  // namespace

TEST_CASE("a wrong value is blamed on the expression that yields it") {
  CHECK(finding("main { printNat(7 + 5); }", {{"push the result", -1, "sub 1 1 2"}}) ==
        "test.dj:1:17: this `+` should yield 12, and yields 2");
}

TEST_CASE("a loop that leaks words is blamed only where they get in the way") {
  const Edit leak{"discard the step's value", 1, kNothing};
  const std::string loop = "for (i = 0; i < 2; i = i + 1) { 9; }";
  CHECK(finding("main { nat i; printNat(5 + " + loop + "); }", {leak}) ==
        "test.dj:1:28: this `for` should leave one word on the stack, and leaves three");
  CHECK(finding("main { nat i; " + loop + "; printNat(i); }", {leak}) == "nothing");
  CHECK(finding("main { nat i; nat late; " + loop + "; late = 4; printNat(late); }",
                {leak, {"push late", -1, "mov 1 6"}}) == "test.dj:1:82: this `late` should yield 4, and yields 6");
}

TEST_CASE("a leak that fills memory is blamed for that") {
  CHECK_THAT(finding("main { nat i; while (i < 70000) { i = i + 1; }; }", {{"discard the body's value", 1, kNothing}}),
             Catch::Matchers::StartsWith("test.dj:1:15: this `while` should pop the value of one part"));
}

TEST_CASE("a leak is blamed, and not the operator or the call that it puts out of step") {
  const std::string loop = "for (i = 0; i < 1; i = i + 1) { 9; }";
  CHECK(finding("main { nat i; printNat(7 - (0 * " + loop + ")); }", {{"discard the step's value", 1, kNothing}}) ==
        "test.dj:1:33: this `for` should leave one word on the stack, and leaves two");
  const std::string box = "class C extends Object { nat m(nat n) { n; } }\n";
  const Edit keepsTest{"pop the test", 2, kNothing};
  CHECK(finding(box + "main { printNat(5 + if (true) { new C().m(2); } else { 0; }); }", {keepsTest}) ==
        "test.dj:2:21: this `if` should leave one word on the stack, and leaves two");
  CHECK(finding(box + "main { printNat((if (true) { new C(); } else { null; }).m(2)); }", {keepsTest}) ==
        "test.dj:2:18: this `if` should leave one word on the stack, and leaves two");
}

TEST_CASE("a value that is spoilt after it is printed or stored is blamed on the code that did so") {
  CHECK(finding("main { printNat(41 + printNat(6)); }",
                {{"the operand, which stays on the stack", 1, "ptn 1 str 6 1 0"}}) ==
        "test.dj:1:22: this `printNat` should yield 6, and yields 0");
  CHECK(finding("main { nat x; nat y; x = y = 3; printNat(x); }", {{"store it in y", 0, "str 7 -1 1 str 6 1 0"}}) ==
        "test.dj:1:26: this assignment to `y` should yield 3, and yields 0");
}

TEST_CASE("a value that is pushed again is not taken for that of the next statement") {
  const std::string program =
      "class C extends Object { nat f; nat m() { f = 2; 2 * 3; } }\nmain { printNat(new C().m()); }";
  CHECK(finding(program, {{"push the result", -1, "add 1 1 2"}}) ==
        "test.dj:1:50: this `*` should yield 6, and yields 5");
}

TEST_CASE("a right side that should not run is blamed on its operator") {
  CHECK(finding("main { false && printNat(3) == 3; printNat(4); }",
                {{"if it is false, the right side does not run", 0, kNothing}}) ==
        "test.dj:1:8: this `&&` is false after its left side, but the right side ran");
}

TEST_CASE("the wrong branch is named") {
  CHECK(finding("main { if (1 < 2) { printNat(3); } else { printNat(4); }; }", {{"pop the test", 0, "mov 1 0"}}) ==
        "test.dj:1:8: this `if` has a true test, but its `else` branch ran");
}

TEST_CASE("a call that enters the wrong method names both") {
  const std::string classes =
      "class A extends Object { nat m(nat n) { n + 1; } }\nclass B extends A { nat m(nat n) { n * 9; } }\n";
  const Edit skipOverride{"enter B.m", 0, kNothing};
  CHECK(finding(classes + "main { printNat(new B().m(5)); }", {skipOverride}) ==
        "test.dj:3:17: this call should enter `B.m`, and enters the code of `A.m`");
  CHECK(finding(classes + "main { new A().m(5); printNat(new B().m(5)); }", {skipOverride}) ==
        "test.dj:3:31: this call should enter `B.m`, and enters the code that `A.m` ran");

  const Subject subject(classes + "main { printNat(new B().m(5)); }", *findEdition("all"));
  const reference::CodeMap map = subject.map(loadDism(editedText(subject, {skipOverride})));
  REQUIRE(map.debug.methods.size() == 2);
  CHECK(subject.checked.symbols.fullNameOf(map.debug.methods.back().method) == "A.m");
}

TEST_CASE("a store to another variable's word is blamed when that is read") {
  const Edit misplaced{"store it in y", 0, "str 7 0 1"};
  CHECK(finding("main { nat x; nat y; x = 3; y = 4; printNat(x); }", {misplaced}) ==
        "test.dj:1:29: this assignment to `y` should store in a word of its own, and stores in M[65535] (the word of "
        "`x`)");
  CHECK(finding("main { nat x; nat y; y = 4; printNat(y); }", {misplaced}) ==
        "test.dj:1:22: this assignment to `y` should store in M[65534] (the word of `y`), and stores in M[65535] (the "
        "word of `x`)");
}

TEST_CASE("a local that does not start as 0 is blamed on the prologue") {
  CHECK_THAT(
      finding("class C extends Object { nat m() { nat x; 5; x; } }\nmain { printNat(new C().m()); }",
              {{"push the local x", 0, "str 6 0 5"}}),
      Catch::Matchers::StartsWith("test.dj:1:30: the prologue of `C.m` should set M[65530] (the word of `x`) to 0"));
}

TEST_CASE("a local that keeps its value from an earlier call is blamed on the prologue too") {
  CHECK(finding("class C extends Object { nat m() { nat x; printNat(x); x = 4; } }\nmain { new C().m(); new C().m(); }",
                {{"push the local x", 0, kNothing}}) ==
        "test.dj:1:30: the prologue of `C.m` should set M[65530] (the word of `x`) to 0, and leaves 4 there");
}

TEST_CASE("FP that is not restored is blamed on the epilogue") {
  CHECK(finding("class C extends Object { nat m() { 1; } }\nmain { nat x; x = 8; new C().m(); printNat(x); }",
                {{"FP is the caller's again", 0, kNothing}}) ==
        "test.dj:1:39: the epilogue of `C.m` should restore FP to 65535, and leaves it at 65534");
}

TEST_CASE("objects that overlap are blamed on `new`") {
  CHECK_THAT(finding("class C extends Object { nat f; }\nmain { C a; C b; a = new C(); b = new C(); a.f = 1; b.f = 2; "
                     "printNat(a.f); }",
                     {{"push the object", -1, "mov 5 1"}}),
             Catch::Matchers::EndsWith("where it overlaps the `C` at 2"));
}

TEST_CASE("a first object with no room for its fields is blamed on `new`") {
  CHECK_THAT(
      finding("class C extends Object { nat f; nat g; }\nmain { C c; c = new C(); c.f = 1; c.g = 2; printNat(c.f); }",
              {{"the number of fields", 0, "mov 1 0"}}),
      Catch::Matchers::EndsWith("puts its object at 1, where its fields would lie below the start of the heap"));
}

TEST_CASE("the wrong halt is named") {
  CHECK(finding("main { printNat(1); }", {{"the program ends with code 0", 0, "hlt 1"}}) ==
        "test.dj:1:21: the end of `main` should halt with code 0, but the code halts with code 1");
  CHECK(finding("class C extends Object { nat f; }\nmain { C c; c.f; }", {{"null dereference", 0, "mov 1 0"}}) ==
        "test.dj:2:13: this `f` is on null, so it should halt with code 88, but the code halts with code 0");
}

TEST_CASE("either order of evaluation is right") {
  const Subject subject("class C extends Object { nat m(nat n) { n; } }\nmain { C c; c.m(printNat(1)); }",
                        *findEdition("2024"));
  CHECK(subject.explain(loadDism("mov 1 88 hlt 1\n")).verdict == reference::Explanation::Verdict::Right);
  CHECK(subject.explain(subject.courseCode().compiled.program).verdict == reference::Explanation::Verdict::Right);
}

TEST_CASE("DISM that is no stack machine gets the line of the first wrong output") {
  const Subject subject("main {\n  printNat(1);\n  printNat(2);\n}", *findEdition("2024"));
  const reference::Explanation explanation = subject.explain(loadDism("mov 1 1 ptn 1 ptn 1 hlt 0\n"));
  REQUIRE(explanation.departure);
  CHECK(summarise(*explanation.departure, subject.source) ==
        "test.dj:3:3: (unsure) here the DJ program prints 2, but the DISM prints 1");
  CHECK_THAT(explanation.departure->doubt, Catch::Matchers::StartsWith("this DISM is not a stack machine"));
}

TEST_CASE("a run that cannot be judged is not blamed") {
  const Subject subject("main { printNat(readNat()); }", *findEdition("2024"));
  CHECK(subject.explain(subject.courseCode().compiled.program).verdict == reference::Explanation::Verdict::Unknown);
}

TEST_CASE("the map of a run has the statements and methods that the compiler recorded") {
  const Subject subject(
      "class C extends Object {\n nat m(nat n) {\n nat k;\n k = n + 1;\n if (k < 3) {\n m(k);\n } else {\n k;\n };\n "
      "}\n}\n"
      "main {\n nat x;\n x = 1;\n printNat(new C().m(x));\n}",
      *findEdition("all"));
  const CompiledProgram compiled = subject.courseCode().compiled;
  const DebugInfo learnt = subject.map(compiled.program).debug;
  REQUIRE(learnt.methods.size() == compiled.debug.methods.size());
  CHECK(learnt.methods.back().entry == compiled.debug.methods.back().entry);
  CHECK(learnt.methods.back().bodyStart == compiled.debug.methods.back().bodyStart);
  CHECK(learnt.methods.back().end == compiled.debug.methods.back().end);
  for (std::size_t address = 0; address < learnt.instructions.size(); ++address) {
    INFO("at address " << address);
    const InstructionInfo& known = compiled.debug.instructions[address];
    CHECK((learnt.instructions[address].role == Role::Statement) == (known.role == Role::Statement));
    if (known.role != Role::Statement) continue;
    CHECK(subject.source.lineOf(learnt.instructions[address].origin.span.begin) ==
          subject.source.lineOf(known.origin.span.begin));
  }
}

}  // namespace djc::testing
