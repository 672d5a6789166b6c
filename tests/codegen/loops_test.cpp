// The passes that give a function its final form.
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {

TEST_CASE("invariant loads and arithmetic leave a loop, but not a load through a load") {
  Subject subject(R"(
    class C extends Object { nat f; C next; nat m(nat n) { while (readNat() < n * n) { printNat(next.f); }; } }
    main { new C().m(0); })");
  subject.runOnLoops(opt::hoistInvariants, "C.m");
  CHECK(subject.show("C.m") == R"(
C.m:
  p0 = parameter 0
  v1 = parameter 1
  v2 = multiply v1, v1
  p3 = load C.next p0
  jump b1
b1:
  v4 = read
  if-less v4, v2 -> b2 b3
b2:
  check-null p3
  v5 = load C.f p3
  print v5
  jump b1
b3:
  return 0
)");
}

TEST_CASE("a static field lives in a variable within a loop") {
  Subject subject(R"(
    class C extends Object { static nat sum; nat add(nat n) { while (sum < n) { sum = sum + 3; }; } }
    main { C c; c = new C(); c.add(5); c.add(9); })");
  opt::findFieldOwners(subject.context);
  subject.runOnLoops(opt::promoteFieldsInLoops, "C.add");
  CHECK(subject.show("C.add") == R"(
C.add:
  v0 = parameter 1
  v1 = load C.sum null
  jump b1
b1:
  v2 = phi b0: v1, b2: v3
  if-less v2, v0 -> b2 b3
b2:
  v3 = add v2, 3
  jump b1
b3:
  store C.sum null, v2
  return 0
)");
}

TEST_CASE("a field that only main touches never reaches memory") {
  Subject subject(R"(
    class C extends Object { static nat s; }
    main { C c; printNat(c.s); c.s = readNat(); printNat(c.s); })");
  opt::findFieldOwners(subject.context);
  opt::promoteOwnedFields(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  print 0
  v0 = read
  print v0
  halt 0
)");
}

TEST_CASE("peeling leaves a null check to the first round") {
  Subject subject(R"(
    class C extends Object { nat f; nat m(C c) { while (readNat() == 0) { c.f = 1; }; } }
    main { new C().m(null); })");
  subject.runOnLoops(opt::peelLoops, "C.m");
  opt::tidy(subject["C.m"]);
  opt::simplify(subject.context, subject["C.m"]);
  CHECK(subject.show("C.m") == R"(
C.m:
  p0 = parameter 1
  v1 = read
  if-equal v1, 0 -> b1 b4
b1:
  check-null p0
  store C.f p0, 1
  jump b2
b2:
  v2 = read
  if-equal v2, 0 -> b3 b4
b3:
  store C.f p0, 1
  jump b2
b4:
  return 0
)");
}

TEST_CASE("a loop that would copy each time round is unrolled") {
  Subject subject(R"(
    main { nat n; nat power; n = readNat(); for (power = 1; power + power < n; power = power + power) { 0; }; printNat(power); })");
  opt::simplify(subject.context, subject["main"]);
  opt::tidy(subject["main"]);
  subject.runOnLoops(opt::unrollLoops, "main");
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  jump b1
b1:
  v1 = phi b0: 1, b2: v3
  v2 = add v1, v1
  if-less v2, v0 -> b2 b3
b2:
  v3 = add v2, v2
  if-less v3, v0 -> b1 b3
b3:
  v4 = phi b1: v1, b2: v2
  print v4
  halt 0
)");
}

TEST_CASE("a store is removed if it is overwritten unread") {
  Subject subject(R"(
    class C extends Object { nat f; nat g; }
    main { C c; c = new C(); printNat(c.g); c.f = 1; c.g = 2; })");
  opt::removeDeadStores(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  p0 = allocate C
  store C.g p0, 0
  check-null p0
  v1 = load C.g p0
  print v1
  check-null p0
  store C.f p0, 1
  check-null p0
  store C.g p0, 2
  halt 0
)");
}

}  // namespace djc::testing
