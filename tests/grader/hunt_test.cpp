// `dj-grade fuzz` and `dj-grade reduce`, against compilers with known faults.
#include <algorithm>
#include <string>
#include <vector>

#include "support/text.h"
#include "tests/grader/course.h"

namespace djc::testing {
namespace {

std::string faultyCompiler(const std::string& fault) {
  return "--compiler \"'$(dirname \"$(command -v dj-grade)\")/tests/faulty-compiler' " + fault + "\" ";
}

std::string onlyFinding(const Course& course) {
  const std::vector<std::string> programs = filesBelow(course.path("found"), ".dj");
  REQUIRE(programs.size() == 1);
  return contentsOf(programs.front());
}

// The rest of the first line of a report that begins with the label.
std::string afterLabel(const std::string& report, const std::string& label) {
  const std::size_t line = report.find("\n" + label);
  REQUIRE(line != std::string::npos);
  const std::size_t begin = line + 1 + label.size();
  return report.substr(begin, report.find('\n', begin) - begin);
}

}  // namespace

TEST_CASE("fuzz finds the faults of public compilers, and reduces each to a few lines", "[long]") {
  const std::string fault = GENERATE("eager-and", "missed-override", "shared-slot", "loop-value", "no-null-check");
  const Course course;
  expect(course.run("dj-grade fuzz --count 2000 " + faultyCompiler(fault)), 1, {"reduces to", "saved:    found/seed-"});
  const std::string program = onlyFinding(course);
  INFO(fault << "\n" << program);
  CHECK(std::ranges::count(program, '\n') <= 15);
  expect(course.run("dj-grade run found " + faultyCompiler(fault)), 1, {"0 passed, 1 failed"});
  expect(course.run("dj-grade run found --compiler djc"), 0, {"1 passed"});
}

TEST_CASE("fuzz finds nothing wrong with djc") {
  const Course course;
  const std::string options = GENERATE("--compiler djc --check-lines", "--compiler djc --edition=2023 --level 1",
                                       "--compiler 'djc --emit=tokens' --stage lex",
                                       "--compiler 'djc --emit=ast' --stage ast --edition=2021 --level 2");
  expect(course.run("dj-grade fuzz --count 30 " + options), 0, {"No disagreement in 30 programs."});
  CHECK(!course.has("found"));
}

TEST_CASE("fuzz finds an error that a checker or a parser misses") {
  const Course course;
  const auto [message, verdict] = GENERATE(table<std::string, std::string>(
      {{"Semantic analysis error", "reject check"}, {"Syntax error", "reject parse"}, {"Lex error", "reject lex"}}));
  course.script(
      "mock", "output=$(djc --diagnostics=course \"$1\") || case $output in \"" + message + "\"*) ;; *) exit 1; esac");
  expect(course.run("dj-grade fuzz --compiler ./mock --edition=2025"), 1, {"the compiler accepts it"});
  const std::string program = onlyFinding(course);
  INFO(program);
  CHECK(std::ranges::count(program, '\n') <= 15);
  CHECK(course.run("cat found/*.out").out.starts_with(verdict));
  CHECK(course.read("found/djc.flags") == "--edition=2025\n");
}

TEST_CASE("fuzz --keep-going finds five faults, though the first hides the rest", "[long]") {
  const std::string faults = GENERATE("print-value,eager-and,crash-on-object,exact-arguments,skips-illegal",
                                      "minus-to-the-right,loop-value,no-forward-classes,shared-slot,skips-else",
                                      "no-hiding,dirty-locals,copied-statics,or-equal,loop-leak");
  const Course course;
  const Outcome outcome = course.run("dj-grade fuzz --keep-going --count 300 " + faultyCompiler(faults));
  expect(outcome, 1, {"shows a new fault", "saved:    found/fault-5.dj"});
  INFO(outcome.out);
  std::vector<std::ptrdiff_t> lengths;
  for (const std::string& path : filesBelow(course.path("found"), ".dj")) {
    lengths.push_back(std::ranges::count(contentsOf(path), '\n'));
  }
  CHECK(lengths.size() <= 8);
  CHECK(std::ranges::is_sorted(lengths));
  for (const std::string_view fault : splitWords(faults, ",")) {
    expect(course.run("dj-grade run found " + faultyCompiler(std::string(fault))), 1, {"FAIL  fault-"});
  }
  expect(course.run("dj-grade run found --compiler djc"), 0, {" 0 failed"});
}

TEST_CASE("fuzz --keep-going makes one cause of a checker that is not written yet, and keeps earlier findings") {
  const Course course;
  course.write("found/fault-1.dj", "main { 1; }");
  expect(course.run("dj-grade fuzz --keep-going --count 40 --stage check --compiler true"), 1,
         {"Fault 1 needs an error at the check stage", "saved:    found/fault-2.dj", "Found 1 fault in 40 programs."});
  CHECK(filesBelow(course.path("found"), ".dj").size() == 2);
  CHECK(course.read("found/fault-1.dj") == "main { 1; }");
}

TEST_CASE("fuzz and reduce say when a failure does not repeat") {
  const Course course;
  course.script("mock", R"(cd "$DJ_COMPILER_DIR"; echo >> runs; [ $(wc -l < runs) -ne 2 ] || kill -SEGV $$)");
  const std::string compiler = "--compiler ./mock --stage check ";
  expect(course.run("dj-grade fuzz --count 1 " + compiler), 1, {"cannot be reduced", "does not repeat", "saved: "});
  expect(course.run("rm runs; dj-grade fuzz --count 1 --keep-going " + compiler), 1, {"does not repeat"});
  expect(course.run("rm runs; dj-grade reduce suite/sum.dj " + compiler), 1, {"passed on 6 of 6 more runs"});
  CHECK(!course.has("suite/sum-reduced.dj"));
}

TEST_CASE("fuzz and reduce do not hunt in a compiler that accepts nothing") {
  const Course course;
  const std::string command = GENERATE("fuzz", "fuzz --keep-going", "reduce suite/sum.dj");
  expect(course.run("dj-grade " + command + " --compiler false"), 1, {"does not accept `main { 0; }`"});
  CHECK(!course.has("found"));
}

TEST_CASE("an interrupted hunt names the program that was running") {
  const auto [command, message] = GENERATE(table<std::string, std::string>({
      {"fuzz --seed 7", "The program of seed 7 was running when grading was interrupted."},
      {"fuzz --keep-going", "Program 1 was running when grading was interrupted."},
      {"reduce suite/sum.dj", "suite/sum.dj was running when grading was interrupted."},
  }));
  const Course course;
  course.script("mock", R"(grep -qx 'main { 0; }' "$1" || { echo > "$DJ_COMPILER_DIR/started"; exec sleep 60; })");
  course.run("mkfifo started");
  const std::string hunt = "dj-grade " + command + " --compiler ./mock --timeout 60";
  expect(course.run(hunt + " & read line < started; kill $!; wait"), 0, {message});
}

TEST_CASE("a finding has its input, its cause, and commands that explain it and debug it") {
  const Course course;
  course.script("mock", R"(djc --layout=course "$1" -o - | sed 's/rdn 1/mov 1 7/' > "${1%.dj}.dism")");
  const std::string command =
      GENERATE("fuzz --level 1", "fuzz --level 1 --keep-going --count 20", "reduce suite/sum.dj");
  const Outcome outcome = course.run("dj-grade " + command + " --compiler ./mock --stage run");
  INFO(outcome.out);
  CHECK(contains(outcome.out, "\ninput:    "));
  const std::string cause = "this `readNat` should yield";
  CHECK(contains(afterLabel(outcome.out, "cause:"), cause));
  expect(course.run(afterLabel(outcome.out, "explain:")), 1, {cause, "mov 1 7"});
  expect(course.run(afterLabel(outcome.out, "debug:"), "info registers\n"), 1, {cause, "(debug) "});
}

TEST_CASE("reduce shrinks a given program, and keeps the original") {
  const Course course;
  const std::string original =
      "main { nat i; nat sum; sum = readNat();\n"
      "  sum = sum + for (i = 0; i < 3; i = i + 1) { printNat(i); };\n  printNat(sum); }\n";
  course.write("long.dj", original);
  course.write("long.in", "5 6 7\n");
  const std::string command = "dj-grade reduce long.dj " + faultyCompiler("loop-value");
  expect(course.run(command), 0, {"saved:    long-reduced.dj"});
  CHECK(course.read("long-reduced.dj") == "main { printNat(for (0; false; 0) { 0; }); }\n");
  CHECK(course.read("long-reduced.out") == "0\nhalt 0\n");
  CHECK(!course.has("long-reduced.in"));
  expect(course.run(command), 2, {"long-reduced.dj is already there"});
  expect(course.run(command + "--force -o long.dj"), 2, {"would replace the original"});
  CHECK(course.read("long.dj") == original);
  expect(course.run("dj-grade reduce long.dj -o other.dj --compiler djc"), 1, {"agrees with the reference"});
}

}  // namespace djc::testing
