// `dj-grade fuzz` and `dj-grade reduce`, against compilers with known faults.
#include <algorithm>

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

}  // namespace

TEST_CASE("fuzz finds the faults of public compilers, and reduces each to a few lines") {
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
