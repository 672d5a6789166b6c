// The machine passes, each through the code that it prints.
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

// The last function that the pass changed, with a line break first to suit raw strings. The passes that would copy the
// program's methods or loops are left out, to keep the code short.
std::string after(const std::string& pass, std::string_view program) {
  const CodegenOptions options{
      .verify = true, .skippedPasses = {"inline", "recursion", "unroll", "invert"}, .shownPass = pass};
  const std::string text = toPassesText(checked(program), options);
  return text.substr(text.find('\n', text.rfind("; after ")));
}

}  // namespace

TEST_CASE("a variable's values make one web") {
  CHECK(after("webs", "main { nat i; i = readNat(); while (i < 10) { i = printNat(i) + 1; }; }") == R"(
main:
  v0 = read
  jump b1
b1:
  v1 = phi b0: v0, b2: v2
  if-less v1, 10 -> b2 b3
b2:
  print v1
  v2 = add v1, 1
  jump b1
b3:
  halt 0
web: v0, v1, v2
)");
}

TEST_CASE("a value that is made while another of its web is live is left out of it") {
  CHECK(after("webs", "main { nat a; nat b; a = readNat(); while (0 < a) { b = readNat(); printNat(a); a = b; }; }") ==
        R"(
main:
  v0 = read
  jump b1
b1:
  v1 = phi b0: v0, b2: v2
  if-less 0, v1 -> b2 b3
b2:
  v2 = read
  print v1
  jump b1
b3:
  halt 0
web: v0, v1
)");
}

TEST_CASE("recolouring swaps two registers to remove the copies between them") {
  const char* program = R"(
    class A extends Object { nat f(nat x) { printNat(x); } }
    main { A o; nat a; nat b; o = new A(); a = readNat(); b = readNat(); printNat(a); o.f(b); printNat(o.f(a)); })";
  CHECK(after("registers", program) == R"(
main:
  r1 = read
  r7 = read
  print r1
  r2 = copy r1
  r1 = copy r7
  r1 = call A.f(r1)
  r1 = copy r2
  r1 = call A.f(r1)
  print r1
  halt 0
)");
  // The last copy stays: `a` must be out of the first call's way, and then in the second's argument.
  CHECK(after("recolour", program) == R"(
main:
  r2 = read
  r1 = read
  print r2
  r1 = call A.f(r1)
  r1 = copy r2
  r1 = call A.f(r1)
  print r1
  halt 0
)");
}

TEST_CASE("a path that makes no call allocates no frame") {
  const char* program = R"(
    class A extends Object { nat f(nat n) { if (n < 1) { n; } else { printNat(f(n - 1)); }; } }
    main { new A().f(readNat()); })";
  const std::string text =
      toPassesText(checked(program), {.skippedPasses = {"inline", "recursion"}, .shownPass = "frames"});
  // Register 2 is pinned to the heap's end.
  CHECK(text == R"(; after frames
A.f:
  if-less r1, r0 -> b1 b2
b1:
  return (r1) to r6
b2:
  r1 = subtract r1, r0
  store [r7 + 95], r6
  r7 = subtract r7, r0
  halt 77 if-less r7, r2
  r1 = call A.f(r1)
  print r1
  r6 = load [r7 + 96]
  r7 = add r7, r0
  return (r1) to r6

; after frames
main:
  r1 = read
  r7 = 65182
  r2 = load [1]
  r1 = call A.f(r1, r2, r7)
  halt 0
)");
}

TEST_CASE("a three-way comparison tests for equality second") {
  CHECK_THAT(after("comparisons", R"(
    main { nat a; nat b; a = readNat(); b = readNat();
           if (a == b) { printNat(a); } else { if (a < b) { printNat(b); } else { readNat(); }; }; })"),
             Catch::Matchers::StartsWith(R"(
main:
  r7 = read
  r6 = read
  if-less r7, r6 -> b3 b2
b1:
  print r7
  jump b5
b2:
  if-equal r7, r6 -> b1 b4
)"));
}

TEST_CASE("an instruction sinks to the side of a branch that needs it") {
  CHECK(after("sink", "main { nat a; nat b; a = readNat(); b = a * a; if (a < 1) { printNat(b); } else { 0; }; }") ==
        R"(
main:
  r7 = read
  if-less r7, r0 -> b1 b2
b1:
  r6 = multiply r7, r7
  print r6
  jump b2
b2:
  halt 0
)");
}

TEST_CASE("a constant is propagated into the copy of a block that its path was given") {
  const char* program = R"(
    class A extends Object { nat f(nat a) { printNat(a + if (a < 1) { 0; } else { a * a; }); } }
    main { new A().f(readNat()); })";
  // Block b4 is a copy of b2. What is left dead there goes in the next pass.
  CHECK(after("propagate", program) == R"(
A.f:
  if-less r1, r0 -> b3 b1
b1:
  r7 = multiply r1, r1
  jump b2
b2:
  r7 = add r1, r7
  print r7
  return () to r6
b3:
  r7 = 0
  jump b4
b4:
  r7 = copy r1
  print r1
  return () to r6
)");
}

}  // namespace djc::testing
