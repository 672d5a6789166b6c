// Every call in progress uses a word, whatever the optimiser has made of it. Memory has 65,536.
#include <fmt/format.h>

#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

constexpr dism::Word kHeapFull = 66;
constexpr dism::Word kStackFull = 77;

// It makes as many objects of ten fields as the first input says, and then calls m with the second.
std::string programWith(std::string_view methods) {
  return fmt::format(
      "class Ten extends Object {{ {} }} class A extends Object {{ {} }}\n"
      "main {{ nat i; for (i = readNat(); 0 < i; i = i - 1) {{ new Ten(); }}; printNat(new A().m(readNat())); }}",
      repeated(10, [](const auto& n) { return "nat f" + n + "; "; }), methods);
}

std::string methodWith(std::string_view step, std::string_view base = "0") {
  return fmt::format("nat m(nat n) {{ if (n == 0) {{ {}; }} else {{ {}; }}; }}", base, step);
}

void checkOverflowsPromptly(const std::string& methods, std::string_view input) {
  INFO(methods << " with " << input);
  const Execution optimised = execute(programWith(methods), input);
  CHECK(optimised.haltCode == kStackFull);
  CHECK(optimised.printed.empty());
  CHECK(optimised.steps <= 10 * execute(programWith(methods), input, {.optimise = false}).steps);
}

}  // namespace

TEST_CASE("a recursion one call deeper than the free memory halts, and one that fits completes") {
  for (const char* step : {"m(n - 1)", "n + m(n - 1)", "m(0); m(n - 1)", "m(0) + m(n - 1)", "m(n - 1) - 1",
                           "if (n == 9) { m(n - 1); } else { 1 + m(n - 1); }"}) {
    checkOverflowsPromptly(methodWith(step), "0 65536");
    checkOverflowsPromptly(methodWith(step), "5000 15536");
    CHECK(execute(programWith(methodWith(step)), "0 9000").haltCode == 0);
    CHECK(execute(programWith(methodWith(step)), "5000 1400").haltCode == 0);
  }
}

TEST_CASE("the rounds of a loop that was a recursion still count while it calls") {
  checkOverflowsPromptly(methodWith("m(n - 1)", "1 - m(10000)"), "0 0");
  const std::string inner = "nat inner(nat n) { if (n == 0) { 0; } else { inner(n - 1); }; } ";
  checkOverflowsPromptly(inner + methodWith("m(n - 1)", "inner(60000)"), "0 5536");
  const std::string untailed = "nat inner(nat n) { if (n == 0) { 0; } else { inner(n - 1) - 1; }; } ";
  checkOverflowsPromptly(untailed + methodWith("m(n - 1)", "inner(9000)"), "0 56536");
}

TEST_CASE("an endless recursion halts although each level ends") {
  checkOverflowsPromptly("nat r(nat n) { if (n == 0) { 0; } else { r(0); r(n - 1); }; } nat m(nat n) { r(n); m(n); }",
                         "0 2000000000");
}

TEST_CASE("each method of a mutual recursion counts") {
  const std::string others = "nat a(nat n) { b(n); } nat b(nat n) { m(n); } ";
  checkOverflowsPromptly(others + methodWith("a(n - 1)"), "0 21846");
  const std::string chain = repeated(
      11, [](const auto& n) { return "nat c" + n + "(nat n) { c" + std::to_string(std::stoi(n) + 1) + "(n); } "; });
  checkOverflowsPromptly(chain + "nat c11(nat n) { m(n); } " + methodWith("c0(n - 1) - 1"), "0 5042");
}

TEST_CASE("a tree recursion halts if its longest chain is too deep") {
  checkOverflowsPromptly(methodWith("m(n - 1) + m(n - 2)"), "0 65536");
  checkOverflowsPromptly(methodWith("m(n - 3) + m(n - 1)"), "0 196608");
  checkOverflowsPromptly(methodWith("m(n - 1) + m(n - 1)"), "5000 15536");
  // These print, so none of their calls is shared.
  checkOverflowsPromptly(methodWith("m(n - 1) + m(n - 2)", "printNat(0)"), "0 65536");
  checkOverflowsPromptly(methodWith("m(n - 3) + m(n - 1)", "printNat(0)"), "0 65536");
}

TEST_CASE("a long chain of calls takes memory even without a recursion") {
  const std::string chain = repeated(
      600, [](const auto& n) { return "nat c" + n + "(nat n) { c" + std::to_string(std::stoi(n) + 1) + "(n); } "; });
  const std::string program = programWith(chain + "nat c600(nat n) { n; } nat m(nat n) { c0(n); }");
  CHECK(execute(program, "6500 7").haltCode == kStackFull);
  CHECK(execute(program, "5000 7").haltCode == 0);
}

TEST_CASE("objects made in a recursion share memory with its calls") {
  const dism::Word code = execute(programWith(methodWith("new Ten(); m(n - 1)")), "0 5958").haltCode;
  CHECK((code == kHeapFull || code == kStackFull));
}

}  // namespace djc::testing
