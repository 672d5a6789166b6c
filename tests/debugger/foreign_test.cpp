// `djc --debug --dism`, on code that stands for a student's: the stack machine's own, as it is or with a change.
#include <regex>

#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"
#include "tests/harness/shared.h"

namespace djc::testing {
namespace {

const char* const kProgram = R"(class A extends Object {
  nat m(nat n) { printNat(1); }
}
class B extends A {
  nat m(nat n) { nat twice;
    twice = n + n;
    printNat(twice); }
}
main { A a;
  a = new B();
  a.m(7);
  printNat(3);
})";

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

// Debugs kProgram with its DISM, in which `pattern` has been replaced.
std::string debug(const std::string& edition, std::string_view commands, const std::string& pattern = "^$^",
                  const std::string& replacement = "") {
  const Scratch scratch;
  scratch.write("p.dj", kProgram);
  const std::string dism = scratch.run("djc --layout=course p.dj -o - " + edition).out;
  scratch.write("p.dism", std::regex_replace(dism, std::regex(pattern), replacement));
  return scratch.run("djc --debug p.dj --dism p.dism " + edition, commands).out;
}

TEST_CASE("frames, methods and lines are known in editions with and without parameter lists") {
  const std::string out =
      debug(GENERATE("--edition=2016", "--edition=2017"), "b B.m\nb p.dj:12\nrun\nnext\nbt\np twice\nc\n");
  INFO(out);
  CHECK(has(out, "#0     B.m(this = B@1, n = 7) at p.dj:7 (address "));
  CHECK(has(out, "#1     main at p.dj:11 (address "));
  CHECK(has(out, "twice = 14\n"));
  CHECK(has(out, "14\nBreakpoint 2 at p.dj:12"));
  CHECK(!has(out, "!!"));
}

TEST_CASE("a step stops where the run goes wrong") {
  const std::string out = debug("", "start\nnext\nnext\n", R"(mov 1 7\b)", "mov 1 8");
  INFO(out);
  CHECK(has(out, "   11 |   a.m(7);\n"));
  CHECK(has(out, "From here on the DISM does not do what the DJ program says."));
  CHECK(!has(out, "halts"));
}

TEST_CASE("a real compiler's frames are read, and a wrong dispatch is not hidden") {
  SKIP_WITHOUT_SHARED();
  const auto backtraceAt = [](const std::string& name, const std::string& year, const std::string& location) {
    const std::string path = shellWord(repositoryPath("../shared/faults/debugger/" + name));
    return Scratch()
        .run("djc --debug --edition=" + year + " " + path + ".dj --dism " + path + ".dism",
             "b " + location + "\nrun\nbt\n")
        .out;
  };
  CHECK(has(backtraceAt("argument-count", "2017", "107"), "#0     C.f(this = C@1, n = 7) at "));
  const std::string wrong = backtraceAt("wrong-dispatch", "2016", "76");
  CHECK(has(wrong, "#0     A.m(this = B@1, n = 7) at "));
  CHECK(has(wrong, "!! B.m should be running\n"));
}

TEST_CASE("the caller's frame pointer may lie above the locals") {
  const Scratch scratch;
  scratch.write("p.dj", kProgram);
  scratch.write("p.dism",
                "mov 1 2 str 0 1 1 mov 5 2 mov 1 1 str 0 65535 1 str 0 65533 1 str 0 65532 1 mov 1 7 str 0 65530 1\n"
                "mov 1 65535 str 0 65529 1 mov 1 14 str 0 65528 1 mov 7 65534 mov 6 65527 hlt 0");
  CHECK(has(scratch.run("djc --debug --edition=2016 p.dj --dism p.dism", "run\ninfo locals\n").out,
            "this = B@1\nn = 7\ntwice = 14\n"));
}

}  // namespace
}  // namespace djc::testing
