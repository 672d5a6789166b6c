// A pure recursion uses the result of a call again. Any other must make every call.
#include <fmt/format.h>

#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using Words = std::vector<dism::Word>;

std::string programWith(std::string_view base, std::string_view step) {
  return fmt::format(
      "class A extends Object {{ nat f; A other; nat m(nat n) {{ if (n < 2) {{ {}; }} else {{ {}; }}; }}\n"
      "  nat bump(nat n) {{ f = f + 1; }} }}\n"
      "main {{ printNat(new A().m(readNat())); }}",
      base, step);
}

}  // namespace

TEST_CASE("a call that was just made is not made again") {
  Subject subject(programWith("n", "m(n - 2) * m(n - 1 - 1)"));
  REQUIRE(opt::removeRepeatedCalls(subject.context, subject["A.m"]));
  opt::tidy(subject["A.m"]);
  opt::simplify(subject.context, subject["A.m"]);
  CHECK(subject.show("A.m") == R"(
A.m:
  p0 = parameter 0
  v1 = parameter 1
  if-less v1, 2 -> b2 b1
b1:
  v2 = subtract v1, 2
  v3 = call A.m p0, v2
  v4 = multiply v3, v3
  jump b2
b2:
  v5 = phi b0: v1, b1: v4
  return v5
)");
}

TEST_CASE("a height that asks twice for each subtree's takes linear time") {
  const Execution execution =
      execute(programWith("0", "if (m(n - 1) < 5) { m(n - 1) + 1; } else { m(n - 1) + 2; }"), "100");
  CHECK(execution.printed == Words{5 + 2 * 94});
  CHECK(execution.steps < 30 * 100);
}

TEST_CASE("inlining shows the calls that two branches of a recursion have in common") {
  for (const char* step : {"m(n - 1) + m(n - 2)", "m(n - 2) + m(n - 1)"}) {
    const Execution shared = execute(programWith("n", step), "30");
    CHECK(shared.printed == Words{832'040});
    CHECK(shared.steps * 4 < execute(programWith("n", step), "30", {.skippedPasses = {"repeated-calls"}}).steps);
  }
}

TEST_CASE("a recursion that is not pure keeps all its calls") {
  for (const char* base : {"f = f + 1", "bump(n)", "printNat(n)", "readNat()", "new A(); n"}) {
    INFO(base);
    Subject subject(programWith(base, "m(n - 1) + m(n - 1)"));
    CHECK(!opt::removeRepeatedCalls(subject.context, subject["A.m"]));
  }
}

TEST_CASE("calls that only look alike are all made") {
  for (const char* step :
       {"m(n - 2 + 1) + m(n + 1 - 2)", "other.m(n - 1) + m(0)", "if (n < 9) { m(n - 1); } else { 1 + m(n - 1); }",
        "while (0 < m(n - 1) + m(n - 2)) { n = n - 1; }"}) {
    INFO(step);
    Subject subject(programWith("n", step));
    const std::string before = subject.show("A.m");
    CHECK(!opt::removeRepeatedCalls(subject.context, subject["A.m"]));
    CHECK(subject.show("A.m") == before);
  }
}

}  // namespace djc::testing
