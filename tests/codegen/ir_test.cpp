// Lowering, SSA construction and tidying, through the IR that they leave.
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {

TEST_CASE("a test branches without making a boolean") {
  Subject subject("main { nat a; a = readNat(); if (a < 5 && !(a == 2)) { printNat(1); } else { printNat(2); }; }");
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  if-less v0, 5 -> b1 b3
b1:
  if-equal v0, 2 -> b3 b2
b2:
  print 1
  jump b4
b3:
  print 2
  jump b4
b4:
  halt 0
)");
}

TEST_CASE("compacting drops what was deleted, and leaves the code as it was") {
  Subject subject("main { nat i; if (i < 1) { 0; } else { 0; }; for (0; i < 10; i = i + 1) { printNat(i); }; }");
  const std::string before = subject.show("main");
  ir::Function& function = subject["main"];
  opt::compact(subject.context, function);
  CHECK(subject.show("main") == before);
  CHECK(function.blocks.size() == 4);
  std::size_t instructions = 0;
  function.forEachValue([&](ir::ValueId) { ++instructions; });
  CHECK(function.values.size() == instructions + function.constants.size());
}

TEST_CASE("a variable that a loop changes becomes a phi") {
  Subject subject(R"(
    main { nat i; nat same; same = readNat(); for (i = 0; i < 10; i = i + 1) { printNat(i + same); }; })");
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  jump b1
b1:
  v1 = phi b0: 0, b2: v3
  if-less v1, 10 -> b2 b3
b2:
  v2 = add v1, v0
  print v2
  v3 = add v1, 1
  jump b1
b3:
  halt 0
)");
}

TEST_CASE("the receiver is checked only after the value is computed") {
  Subject subject(R"(
    class C extends Object { nat f; }
    main { C c; c = new C(); c.f = readNat(); })");
  CHECK(subject.show("main") == R"(
main:
  p0 = allocate C
  store C.f p0, 0
  v1 = read
  check-null p0
  store C.f p0, v1
  halt 0
)");
}

TEST_CASE("a call dispatches only if it has several targets") {
  Subject subject(R"(
    class A extends Object { nat one(nat n) { 1; } nat two(nat n) { 2; } }
    class B extends A { nat two(nat n) { 3; } }
    main { A a; a = if (readNat() == 0) { new A(); } else { new B(); }; a.one(0); a.two(0); })");
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  if-equal v0, 0 -> b1 b2
b1:
  p1 = allocate A
  jump b3
b2:
  p2 = allocate B
  jump b3
b3:
  p3 = phi b1: p1, b2: p2
  check-null p3
  v4 = call A.one p3, 0
  check-null p3
  v5 = class-of p3
  v6 = dispatch A.two p3, 0, v5
  halt 0
)");
}

TEST_CASE("instanceof is a range test on the class number") {
  Subject subject(R"(
    class A extends Object { }  class B extends A { }  class C extends B { }  class D extends A { }
    main { A a; a = new B(); new C(); new D(); assert a instanceof B; })");
  CHECK(subject.show("main") == R"(
main:
  p0 = allocate B
  p1 = allocate C
  p2 = allocate D
  v3 = class-of p0
  if-less 3, v3 -> b3 b1
b1:
  if-less v3, 2 -> b2 b3
b2:
  jump b3
b3:
  v4 = phi b1: 1, b2: 0, b0: 0
  if-equal v4, 0 -> b4 b5
b4:
  halt 99
b5:
  halt 0
)");
}

TEST_CASE("unused values and empty branches go, but an endless loop stays") {
  Subject subject("main { nat a; a = readNat(); a * a; if (a < 3) { a + 1; } else { 0; }; while (0 < a) { a; }; }");
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  jump b1
b1:
  if-less 0, v0 -> b1 b2
b2:
  halt 0
)");
}

}  // namespace djc::testing
