// `dj-grade generate` and `dj-grade coverage` as the staff use them, and what `run` and `record` owe to the translator.
#include <filesystem>

#include "tests/grader/course.h"
#include "tests/harness/shared.h"

namespace djc::testing {

TEST_CASE("one run of a generated suite gives a mark for each level", "[long]") {
  const Course course;
  course.run("mkdir new");
  expect(course.run("dj-grade generate new --edition=2023 --with=final"), 0,
         {"precedence pairs", "are in new, with handout.md"});
  CHECK(course.read("new/djc.flags") == "--edition=2023 --with=final\n");
  expect(course.run("dj-grade run --compiler djc --check-lines --exact-halt-codes new"), 0,
         {"level1: score ", "level2: score ", "level3: score ", " passed, 0 failed; score"});
}

TEST_CASE("marks count the cases in folders of a name, in every report") {
  const Course course;
  course.write("part/grade.conf", "marks = easy hard part\n");
  course.write("part/a/easy/one.dj", "main { printNat(1); }");
  course.write("part/b/easy/two.dj", "main { 0; }");
  course.write("part/hard/three.dj", "main { 0; }");
  course.write("part/hard/grade.conf", "weight = 5\nvisibility = hidden\n");
  course.write("class/ann/notes", "");
  const std::string run = "dj-grade run part --compiler \"sh -c 'echo hlt 0 > \\${0%.dj}.dism'\" ";
  expect(course.run(run), 1, {"easy: score 1 of 2\nhard: score 5 of 5\n2 passed"});
  expect(course.run(run + "--submissions class --trust-submissions"), 1,
         {"easy         hard\n", "1 of 2       5 of 5\n"});
  expect(course.run(run + "--submissions class --trust-submissions --format csv"), 1,
         {R"csv("easy (of 2)","hard (of 5)")csv", R"("",1,5,)"});
  expect(course.run(run + "--format gradescope"), 1, {R"("output": "easy: score 1 of 2\n",)"});
}

TEST_CASE("the same seed gives the same files, and another seed other programs", "[long]") {
  const Course course;
  expect(course.run("dj-grade generate a --seed 7 && dj-grade generate b --seed 7 && dj-grade generate c --seed 8 && "
                    "diff -r a b"),
         0, {});
  const std::vector<std::string> programs = filesBelow(course.path("a"), ".dj");
  std::size_t same = 0;
  for (const std::string& path : programs) {
    const std::string twin = "c" + path.substr(course.path("a").size());
    if (course.has(twin) && course.read(twin) == contentsOf(path)) ++same;
  }
  CHECK(same < programs.size() / 5);
}

TEST_CASE("generate never writes into a folder that holds anything") {
  const Course course;
  course.write("taken/.hidden", "");
  for (const std::string folder : {"suite", "taken", "suite/sum.dj"}) {
    expect(course.run("dj-grade generate " + folder), 2, {folder + " exists and is not an empty folder"});
  }
  course.write("outer/djc.flags", "--with=final");
  expect(course.run("dj-grade generate outer/new"), 2, {"would change its edition"});
  expect(course.run("dj-grade generate new --from nowhere"), 2, {"nowhere"});
  CHECK((!course.has("new") && !course.has("outer/new") && !course.has("suite/djc.flags")));
}

TEST_CASE("--from keeps a suite's names, input and weights, and lists what it leaves out") {
  const Course course;
  course.write("suite/loops/grade.conf", "weight = 3\n");
  course.write("suite/loops/count.dj",
               "\xEF\xBB\xBFmain {\r\n  nat i;\r\n  for (i = 0; i < 2; i = i + 1) { printNat(i); };\r\n}\r\n");
  course.write("suite/shared.dj", "class C extends Object { static nat s; } main { 0; }");
  course.write("suite/younger.dj", "main { while (0) { 0; }; }");
  course.write("suite/stale.dj", "main { printNat(1); }");
  course.write("suite/stale.out", "2\nhalt 0\n");
  expect(course.run("dj-grade generate new --from suite --edition=2023"), 0,
         {"left out shared: it uses `static`", "left out stale: its .out file does not hold in DJ 2024",
          "2 valid and 1 invalid cases", "left out younger: it is invalid in DJ 2024, but valid with --edition=2017",
          "3 left out"});
  CHECK(course.read("new/loops/count.dj") ==
        "main {\n  nat i;\n  i = 0;\n  while (2 > i) { printNat(i); i = i + 1; };\n}\n");
  expect(course.run("dj-grade run new --compiler djc"), 0, {"3 passed, 0 failed; score 5 of 5"});
}

TEST_CASE("the course's own suites are carried over to other years", "[long]") {
  SKIP_WITHOUT_SHARED();
  const Course course;
  const auto [from, to, summary] =
      GENERATE(table<std::string, std::string, std::string>({{"2024", "2021", "28 valid and 45 invalid"},
                                                             {"2021", "2020", "29 valid and 45 invalid"},
                                                             {"2023", "2024", "30 valid and 44 invalid"}}));
  const std::string suite = shellWord(std::filesystem::absolute("../shared/course-suite/" + from).string());
  expect(course.run("dj-grade generate new --edition=" + to + " --from " + suite), 0, {summary});
}

TEST_CASE("coverage says what a suite lacks") {
  const Course course;
  course.write("suite/minus.dj", "main { printNat(3 - 2); }");
  course.write("suite/two-errors.dj", "main { this; printNat(null); }");
  const Outcome outcome = course.run("dj-grade coverage suite");
  expect(outcome, 0,
         {"Fair cases for DJ 2024: 4", "  `-` stops at 0\n", "  `printNat` takes a nat\n", "  `+` before `*`\n"});
  CHECK(!contains(outcome.out, "a bare name is declared"));
  course.write("suite/minus.dj", "main { printNat(1 + 2 * (2 - 3)); }");
  const std::string lacking = course.run("dj-grade coverage suite").out;
  CHECK((!contains(lacking, "stops at 0") && !contains(lacking, "`+` before `*`") &&
         contains(lacking, "`*` before `-`")));
  expect(course.run("dj-grade coverage --all suite | grep 'bare name'"), 0, {"1  typo"});
}

TEST_CASE("the default suite is translated, and a failure shows the program and can be repeated", "[long]") {
  const Course course;
  course.script("no-loops", "! grep -q while \"$1\" && djc \"$1\"");
  const Outcome outcome = course.run("dj-grade run --edition=2023 --level 2 --compiler ./no-loops");
  expect(outcome, 1, {"program:  as translated to DJ 2023,", "while ("});
  const std::size_t begin = outcome.out.find("dj-grade run");
  expect(course.run(outcome.out.substr(begin, outcome.out.find('\n', begin) - begin)), 1, {"0 passed, 1 failed"});
}

TEST_CASE("the default suite tests every rule in each family of editions", "[long]") {
  const std::string year = GENERATE("2016", "2021", "2023", "2024");
  const Outcome outcome = Course().run("dj-grade coverage --edition=" + year);
  expect(outcome, 0, {"run-time rules"});
  CHECK(!contains(outcome.out, "rules without a case"));
}

TEST_CASE("record says when it rejects a program of another edition") {
  const Course course;
  course.write("old/loop.dj", "main { for (0; false; 0) { 0; }; }");
  course.write("old/wrong.dj", "main { this; }");
  const Outcome outcome = course.run("dj-grade record old --edition=2023");
  expect(outcome, 0, {"wrote `reject` for old/loop.dj, which is valid with --edition=2024", "generate --from"});
  CHECK(!contains(outcome.out, "wrong.dj"));
}

}  // namespace djc::testing
