// What one walk of simplify() finds.
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {

TEST_CASE("constants fold with DJ's wrapping and stopping at zero") {
  Subject subject(R"(
    main { printNat(6 * 7); printNat(3 - 5); printNat(4294967295 + 2); printNat(readNat() * 1 + 0); })");
  opt::simplify(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  print 42
  print 0
  print 1
  v0 = read
  print v0
  halt 0
)");
}

TEST_CASE("a difference is not undone by a sum") {
  Subject subject("main { nat a; a = readNat(); printNat(a - 5 + 5); }");
  opt::simplify(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  v1 = subtract v0, 5
  v2 = add v1, 5
  print v2
  halt 0
)");
}

TEST_CASE("repeated arithmetic is computed once") {
  Subject subject(R"(
    main { nat a; nat b; a = readNat(); b = readNat(); printNat(a * b); printNat(b * a); printNat((a - b) + (b - a)); })");
  opt::simplify(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  v1 = read
  v2 = multiply v0, v1
  print v2
  print v2
  v3 = subtract v0, v1
  v4 = subtract v1, v0
  v5 = add v3, v4
  print v5
  halt 0
)");
}

TEST_CASE("a branch that an earlier one settles is removed") {
  Subject subject(R"(
    main { nat a; a = readNat(); if (a < 5) { if (a < 9) { printNat(1); } else { printNat(2); }; } else { 0; }; })");
  opt::simplify(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  if-less v0, 5 -> b1 b2
b1:
  print 1
  jump b2
b2:
  halt 0
)");
}

TEST_CASE("a load is reused until something may write its field") {
  Subject subject(R"(
    class C extends Object {
      nat f; nat g;
      nat m(C other) { printNat(f); other.g = 1; printNat(f); other.f = 2; printNat(f); other.f; }
    }
    main { new C().m(null); })");
  opt::simplify(subject.context, subject["C.m"]);
  CHECK(subject.show("C.m") == R"(
C.m:
  p0 = parameter 0
  p1 = parameter 1
  v2 = load C.f p0
  print v2
  check-null p1
  store C.g p1, 1
  print v2
  store C.f p1, 2
  v3 = load C.f p0
  print v3
  return 2
)");
}

TEST_CASE("a load of what each path has stored becomes a phi") {
  Subject subject(R"(
    class C extends Object { nat f; nat m(nat n) { if (n < 5) { f = n; } else { f = 5; }; f + 1; } }
    main { new C().m(0); })");
  opt::simplify(subject.context, subject["C.m"]);
  CHECK(subject.show("C.m") == R"(
C.m:
  p0 = parameter 0
  v1 = parameter 1
  if-less v1, 5 -> b1 b2
b1:
  store C.f p0, v1
  jump b3
b2:
  store C.f p0, 5
  jump b3
b3:
  v2 = phi b1: v1, b2: 5
  v3 = add v2, 1
  return v3
)");
}

TEST_CASE("a null check that every path has made is removed") {
  Subject subject(R"(
    class C extends Object { nat f; nat m(C c) { if (f < 5) { c.f = 1; } else { c.f = 2; }; c.f = 3; } }
    main { new C().m(null); })");
  opt::simplify(subject.context, subject["C.m"]);
  CHECK(subject.show("C.m") == R"(
C.m:
  p0 = parameter 0
  p1 = parameter 1
  v2 = load C.f p0
  if-less v2, 5 -> b1 b2
b1:
  check-null p1
  store C.f p1, 1
  jump b3
b2:
  check-null p1
  store C.f p1, 2
  jump b3
b3:
  store C.f p1, 3
  return 3
)");
}

TEST_CASE("a null check that must fail ends the program") {
  Subject subject(R"(
    class C extends Object { nat f; }
    main { C c; printNat(1); c.f; printNat(2); })");
  opt::simplify(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  print 1
  halt 88
)");
}

TEST_CASE("a dispatch on a known class becomes a call") {
  Subject subject(R"(
    class A extends Object { nat m(nat n) { 1; } }  class B extends A { nat m(nat n) { 2; } }
    main { A a; new A(); a = new B(); a.m(0); })");
  opt::simplify(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  p0 = allocate A
  p1 = allocate B
  v2 = call B.m p1, 0
  halt 0
)");
}

TEST_CASE("a boolean that is only tested is threaded away") {
  Subject subject(R"(
    main { bool small; small = readNat() < 5; printNat(0); if (small) { printNat(1); } else { printNat(2); }; })");
  opt::simplify(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  if-less v0, 5 -> b1 b2
b1:
  print 0
  print 1
  jump b3
b2:
  print 0
  print 2
  jump b3
b3:
  halt 0
)");
}

}  // namespace djc::testing
