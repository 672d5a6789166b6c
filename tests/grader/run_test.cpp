// `dj-grade run` and `dj-grade record` on one compiler: stages, levels, editions, fairness and reports.
#include "tests/grader/class.h"

namespace djc::testing {
namespace {

void addAnErrorOfEachStage(const Course& course) {
  course.write("suite/stray.dj", "main {\n  1 @ 2;\n}\n");
  course.write("suite/syntax.dj", "main {\n  1 +;\n}\n");
}

void addUnfairCases(const Course& course) {
  const std::string box = "class Box extends Object { nat f; nat m(nat n) { n; } }\n";
  course.write("unfair/assign.dj", box +
                                       "main { Box a; Box b; a = new Box(); b = a;\n"
                                       "a.f = if ((a = new Box()) == b) { 1; } else { 2; }; printNat(b.f); }\n");
  course.write("unfair/call.dj", box + "main { Box a; a.m(printNat(1)); }\n");
  course.write("unfair/literal.dj", "main { printNat(2147483648); }\n");
  course.write("unfair/memory.dj", box + "main { nat i; for (0; i < 17000; i = i + 1) { new Box(); }; }\n");
  course.write("unfair/fair.dj",
               box + "main { printNat(2147483647); for (0; true; 0) { new Box(); }; } // 9999999999\n");
}

}  // namespace

TEST_CASE("djc passes the default suite, in any edition", "[long]") {
  const Course course;
  const std::string options = GENERATE("", "--edition=2021", "--edition=2023 --with=for");
  const Outcome outcome = course.run("dj-grade run --compiler djc --check-lines --exact-halt-codes " + options);
  expect(outcome, 0, {" passed, 0 failed;", "pass  arithmetic/", "1.00 times the steps of djc"});
  CHECK(outcome.err.empty());
  CHECK(!contains(outcome.out, "argument-before-null-check"));
  CHECK(contains(outcome.out, "pass  statics/") == options.empty());
}

TEST_CASE("an installed dj-grade finds its suite beside its own folder", "[native]") {
  const Course course;
  course.run(
      "mkdir -p prefix/bin prefix/share/djc; cp \"$(command -v dj-grade)\" prefix/bin; ln -s prefix/bin/dj-grade link");
  expect(course.run("./link run --compiler djc"), 2, {"the default suite is not in"});
  course.run("cp -r suite prefix/share/djc/");
  expect(course.run("./link run --compiler djc"), 0, {"2 passed"});
}

TEST_CASE("each stage uses the cases that reach it") {
  const Course course;
  addAnErrorOfEachStage(course);
  const auto passed = [&](const std::string& options) {
    return course
        .run("dj-grade run suite --check-lines --format csv " + options + " | grep ,passed, | cut -d, -f1 | xargs")
        .out;
  };
  CHECK(passed("--compiler djc") == "stray sum syntax typo\n");
  CHECK(passed("--stage lex --compiler 'djc --emit=tokens'") == "stray sum syntax typo\n");
  CHECK(passed("--stage parse --compiler 'djc --emit=ast'") == "sum syntax typo\n");
  CHECK(passed("--stage parse --compiler 'djc --check'") == "sum syntax\n");
  CHECK(passed("--stage ast --compiler 'djc --emit=ast'") == "sum typo\n");
  CHECK(passed("--stage check --compiler 'djc --check'") == "sum typo\n");
  CHECK(passed("--stage run --compiler djc") == "sum\n");
  CHECK(passed("--compiler 'djc --diagnostics=course'") == "stray sum syntax typo\n");

  course.write("suite/classes.dj", "class A extends Object { } main { 0; }");
  course.write("suite/bare.dj", "main { new Object() instanceof Object; }");
  CHECK(passed("--stage check --level 1 --compiler djc") == "bare sum\n");
  CHECK(passed("--stage check --level 2 --compiler djc") == "bare sum typo\n");
  CHECK(passed("--stage check --level 3 --compiler djc") == "bare classes sum typo\n");
}

TEST_CASE("dumps are compared with the course's tolerance") {
  const Course course;
  addAnErrorOfEachStage(course);
  course.script("lexer",
                "djc --emit=tokens --diagnostics=course \"$1\" | tr ' ' '\\t' | sed 's/Lex\\terror/Lex error/'");
  expect(course.run("dj-grade run suite --stage lex --compiler ./lexer"), 0, {"4 passed"});
  course.script("lexer", "djc --emit=tokens \"$1\" | sed s/PLUS/MINUS/");
  expect(course.run("dj-grade run suite --stage lex --compiler ./lexer"), 1,
         {"expected: token 8 is `PLUS`", "happened: token 8 is `MINUS`"});
  course.script("parser", "djc --emit=ast \"$1\" | sed 's/: */: /; s/line [0-9]*/line 7/'");
  expect(course.run("dj-grade run suite --stage ast --compiler ./parser"), 0, {"2 passed"});
  course.script("parser", "djc --emit=ast \"$1\" | head -n 3");
  expect(course.run("dj-grade run suite --stage ast --compiler ./parser"), 1, {"the dump ends before node 4"});
}

TEST_CASE("lines and halt codes count only where that is asked for") {
  const Course course;
  course.script("mock", std::string(kAcceptTheSimplest) + "echo Semantic analysis error on line 2:; exit 255");
  expect(course.run("dj-grade run --compiler ./mock suite/typo.dj"), 0, {"1 passed"});
  expect(course.run("dj-grade run --compiler ./mock suite/typo.dj --check-lines"), 1, {"on line 3", "reports line 2"});

  course.write("null.dj", "class A extends Object { nat f; } main { A a; a.f; }");
  course.emitter("mock", "mov 1 5 hlt 1");
  expect(course.run("dj-grade run --compiler ./mock null.dj"), 0, {"2 steps (djc: "});
  expect(course.run("dj-grade run --compiler ./mock null.dj --strict"), 1, {"code 88", "code 5"});
  expect(course.run("dj-grade run --compiler ./mock null.dj --exact-halt-codes"), 1, {"code 88"});
  course.emitter("mock", "hlt 0");
  expect(course.run("dj-grade run --compiler ./mock null.dj"), 1, {"code 88", "code 0"});
}

TEST_CASE("what the language leaves open is skipped, with the reason") {
  const Course course;
  addUnfairCases(course);
  expect(course.run("dj-grade run --compiler djc unfair"), 0,
         {"skip  assign: its result depends on the order", "skip  call: its result depends on the order",
          "skip  literal: it has a literal above 2147483647", "skip  memory: it uses more than half of memory",
          "1 passed, 0 failed, 4 skipped"});
  expect(course.run("dj-grade run --compiler djc unfair --strict"), 0, {"5 passed"});
  expect(course.run("dj-grade record unfair"), 0,
         {"skipped unfair/call.dj: its result", "1 written, 0 unchanged, 4 skipped"});
  CHECK(!course.has("unfair/call.out"));
  expect(course.run("dj-grade record unfair --strict"), 0, {"4 written, 1 unchanged"});
  CHECK(course.read("unfair/call.out") == "1\nhalt 88\n");
}

TEST_CASE("how a case was saved counts against no compiler") {
  const Course course;
  course.write("saved.dj", "\xEF\xBB\xBFmain {\r\n0; // zero\r}");
  course.script("mock", std::string(kAcceptTheSimplest) + "cp saved.dj \"$DJ_COMPILER_DIR/seen\"; exec djc saved.dj");
  expect(course.run("dj-grade run --compiler ./mock saved.dj"), 0, {"1 passed"});
  CHECK(course.read("seen") == "main {\n0; // xxxx\n}");
  expect(course.run("dj-grade run --compiler ./mock saved.dj --strict"), 0, {"1 passed"});
  CHECK(course.read("seen") == "\xEF\xBB\xBFmain {\r\n0; // xxxx\r}");

  course.run("iconv -t UTF-16 suite/sum.dj > suite/wide.dj");
  expect(course.run("dj-grade run --compiler djc suite"), 0, {"skip  wide: this file is saved as UTF-16"});
  expect(course.run("dj-grade record suite"), 0, {"0 written, 2 unchanged, 1 skipped"});
}

TEST_CASE("every case counts, and counts once") {
  const Course course;
  course.write("pool/more.dj", "main { 0; }");
  course.write("suite/real/own.dj", "main { 0; }");
  course.run("ln -s ../pool suite/linked; ln -s real suite/alias; ln -s . suite/loop");
  expect(course.run("dj-grade run --compiler djc suite"), 0, {"pass  linked/more", "pass  real/own", "score 4 of 4"});
  expect(course.run("dj-grade run --compiler djc suite/ ./suite/sum.dj suite/real"), 0, {"score 4 of 4"});
}

TEST_CASE("saving one case does not change the edition of its neighbours") {
  const Course course;
  expect(course.run("dj-grade record suite/sum.dj --edition=2021"), 2, {"would change the edition of typo.dj too"});
  expect(course.run("dj-grade fuzz --compiler true -o suite --edition=2021"), 2, {"would change the edition of"});
  CHECK(!course.has("suite/djc.flags"));
  expect(course.run("cd suite && dj-grade record *.dj --edition=2021"), 0, {"2 unchanged"});
  CHECK(course.read("suite/djc.flags") == "--edition=2021\n");
}

TEST_CASE("record writes results and the edition, and replaces nothing unasked") {
  const Course course;
  course.write("new/loop.dj", "main { nat n; while (n < 2) { n = printNat(n) + 1; }; }");
  course.write("new/for.dj", "main {\n for (0; 0; 0) { 0; }; }");
  course.write("new/reads.dj", "main { readNat(); }");
  expect(course.run("dj-grade record new --edition=2021"), 0,
         {"2 written", "asks for a number that the input does not"});
  CHECK(course.read("new/loop.out") == "0\n1\nhalt 0\n");
  CHECK(course.read("new/for.out") == "reject parse 2\n");
  CHECK(course.read("new/djc.flags") == "--edition=2021\n");
  expect(course.run("dj-grade run --compiler djc new"), 0, {"2 passed"});
  expect(course.run("dj-grade run --compiler djc new --edition=2025 --with=for"), 0,
         {"skip  for: it was written for DJ 2021"});
  expect(course.run("dj-grade record new --edition=2024"), 2, {"is for another edition"});

  course.write("suite/sum.out", "41\nhalt 0\n");
  expect(course.run("dj-grade run --compiler djc suite"), 1, {"warning: grading by suite/sum.out", "FAIL  sum"});
  expect(course.run("dj-grade record suite"), 1, {"kept suite/sum.out, but the reference says that it prints 42"});
  CHECK(course.read("suite/sum.out") == "41\nhalt 0\n");
  expect(course.run("dj-grade record suite --force"), 0, {"1 written, 1 unchanged"});
  CHECK(course.read("suite/sum.out") == "42\nhalt 0\n");
}

TEST_CASE("a command means what it would mean where it was typed") {
  const Course course;
  course.script("my dir/it's", "exec djc \"$1\"");
  course.script("compile.sh", "exec djc \"$1\"");
  course.write("suite/-a b;'c.dj", "main { 0; }");
  const std::string command = GENERATE("./compile.sh", "compile.sh", "sh compile.sh", "\"my dir/it's\"",
                                       "LEVEL=1 ./compile.sh", "true && sh \"$DJ_COMPILER_DIR/compile.sh\"");
  expect(course.run("DJC_FLAGS='-O0 --branch bgt' dj-grade run suite --compiler " + shellWord(command)), 0,
         {"3 passed"});
}

TEST_CASE("the command that is shown repeats the failure") {
  const Course course;
  course.write("suite/it's.dj", "main { printNat(1); }");
  course.emitter("my mock", "hlt 0");
  const std::string suite = GENERATE("suite", "");
  const std::string report =
      course.run("dj-grade run --compiler \"'./my mock'\" --strict --level 1 --timeout 9 --branch=bgt " + suite).out;
  const std::size_t first = report.find("expected: ");
  const std::size_t mark = report.find("repeat:   ");
  REQUIRE(mark != std::string::npos);
  const std::string line = report.substr(mark, report.find('\n', mark) - mark);
  expect(course.run(line.substr(line.find("dj-grade"))), 1,
         {"0 passed, 1 failed", report.substr(first, report.find("cause:") - first), "--strict"});
}

TEST_CASE("a student's text stays text in every format") {
  const Course course;
  course.write("suite/hard/=cmd.dj", "main { 0; }");
  course.write("suite/grade.conf", "weight = 0.1\n");
  course.write("suite/hard/grade.conf", "# The exam.\r\nweight=2.5\r\nvisibility = hidden\r\n");
  course.script("mock", std::string(kAcceptTheSimplest) + R"(printf '</failure>&"\033[2J\377\000,\n'; exit 1)");
  const std::string command = "dj-grade run --compiler ./mock suite ";
  expect(course.run(command), 1, {R"(| </failure>&"\x1B[2J\xFF\x00,)", "score 0.1 of 2.7"});
  expect(course.run(command + "--format junit"), 1,
         {R"(| &lt;/failure&gt;&amp;&quot;\x1B[2J\xFF\x00,)", R"(tests="3" failures="2" errors="0")"});
  expect(course.run(command + "--format gradescope -o results.json; cat results.json"), 0,
         {R"(| </failure>&\"\\x1B[2J\\xFF\\x00,)", R"("name": "hard/=cmd",
      "score": 0.0,
      "max_score": 2.5,
      "status": "failed",)",
          R"("visibility": "hidden")", R"("score": 0.1,)"});
  expect(course.run(command + "--format csv"), 1, {R"(| </failure>&""\x1B[2J\xFF\x00,)", "\"typo\",passed,0.1,0.1,"});
  expect(course.run("dj-grade run --compiler ./mock suite/hard --format csv"), 1, {"\n\"'=cmd\",failed,0,2.5,"});
}

TEST_CASE("a failed build names no hidden case") {
  const Course course;
  course.write("exam/a/secret.dj", "main { 0; }");
  course.write("exam/a/grade.conf", "visibility = hidden\n");
  course.write("exam/b/open.dj", "main { 0; }");
  course.write("class/one/notes", "");
  expect(course.run("dj-grade run exam --submissions class --build false --compiler djc" + trustIfNeedBe()), 1,
         {"--student=one exam/b/open.dj"});
}

TEST_CASE("a student's own program is checked against pairs of files") {
  const Course course;
  course.write("pairs/one.in", "1");
  course.write("pairs/one.out", "2\nhalt 0\n");
  course.write("pairs/two.in", "2");
  course.write("pairs/two.out", "4\nhalt 0\n");
  course.write("double.dj", "main { printNat(2 * readNat()); }");
  course.write("square.dism", "rdn 1 mul 1 1 1 ptn 1 hlt 0");
  expect(course.run("dj-grade run --program double.dj pairs"), 0, {"2 passed"});
  expect(course.run("dj-grade run --program square.dism pairs"), 1,
         {"pass  two", "prints 1,", "square.dism pairs/one.out"});
  expect(course.run("dj-grade run --program square.dism pairs/one.out"), 1, {"0 passed, 1 failed"});
  expect(course.run("dj-grade run --program suite/typo.dj pairs"), 1, {"does not compile: suite/typo.dj:3:"});
  course.write("pairs/three.in", "3");
  expect(course.run("dj-grade run --program double.dj pairs"), 2, {"pairs/three.out is missing"});
}

TEST_CASE("a wrong call gets one clear message") {
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"", "give a command"},
      {"run suite", "give --compiler CMD or --program FILE"},
      {"run --compiler ./absent suite", "there is no such program"},
      {"run --compiler djc absent", "cannot read absent"},
      {"run --compiler djc empty", "there are no cases in empty"},
      {"run --compiler djc suite -o absent/report", "cannot write absent/report"},
      {"run --compiler djc suite --timeout nan", "--timeout: give a number"},
      {"run --compiler djc suite --max-steps -1", "--max-steps: give a number"},
      {"run --compiler djc suite --edition=1999", "--edition cannot be"},
      {"run --compiler djc suite --build make", "--build requires --submissions"},
      {"run --compiler djc suite/typo.dj --stage run", "no case reaches that stage"},
      {"run --program absent.dj suite/sum.out", "cannot read absent.dj"},
      {"run --program add.txt suite/sum.out", "--program needs a .dj or .dism file"},
      {"reduce --compiler djc suite", "reduce needs a .dj file"},
  }));
  const Course course;
  course.run("mkdir empty");
  const Outcome outcome = course.run("dj-grade " + arguments);
  expect(outcome, 2, {"dj-grade: error: ", message});
  CHECK(outcome.out.empty());
}

}  // namespace djc::testing
