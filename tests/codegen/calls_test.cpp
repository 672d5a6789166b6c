// The passes that work on calls and on the whole program.
#include "codegen/opt/inliner.h"
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {

TEST_CASE("a method with one call is absorbed into its caller") {
  Subject subject(R"(
    class C extends Object { nat twice(nat n) { n + n; } }
    main { printNat(new C().twice(readNat())); })");
  opt::planInlining(subject.context);
  opt::inlineCalls(subject.context, subject["main"]);
  CHECK(subject.show("main") == R"(
main:
  p0 = allocate C
  v1 = read
  check-null p0
  v2 = add v1, v1
  print v2
  halt 0
)");
}

TEST_CASE("a dispatch to small methods becomes a switch") {
  Subject subject(R"(
    class A extends Object { nat m(nat n) { 1; } }  class B extends A { nat m(nat n) { n; } }
    main { printNat(if (readNat() == 0) { new A(); } else { new B(); }.m(7)); })");
  opt::planInlining(subject.context);
  opt::offerForInlining(subject.context, subject["A.m"]);
  opt::offerForInlining(subject.context, subject["B.m"]);
  opt::inlineCalls(subject.context, subject["main"]);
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
  v4 = class-of p3
  switch A.m v4 -> b4 b5
b4:
  jump b5
b5:
  v5 = phi b4: 1, b3: 7
  print v5
  halt 0
)");
}

TEST_CASE("a tail call becomes a loop that counts its depth") {
  Subject subject(R"(
    class C extends Object { nat down(nat n) { if (n == 0) { 7; } else { down(n - 1); }; } }
    main { new C().down(3); })");
  opt::splitReturns(subject.context, subject["C.down"]);
  opt::tidy(subject["C.down"]);
  opt::loopTailCalls(subject.context, subject["C.down"]);
  CHECK(subject.show("C.down") == R"(
C.down:
  v0 = parameter 1
  v1 = free-words
  jump b1
b1:
  v2 = phi b0: v0, b2: v4
  v3 = phi b0: v1, b2: v5
  if-equal v2, 0 -> b3 b2
b2:
  v4 = subtract v2, 1
  v5 = count-depth v3, 1
  jump b1
b3:
  return 7
)");
}

TEST_CASE("an accumulator makes a tail call of a product") {
  Subject subject(R"(
    class C extends Object { nat fact(nat n) { if (n == 0) { 1; } else { fact(n - 1) * n; }; } }
    main { new C().fact(5); })");
  opt::splitReturns(subject.context, subject["C.fact"]);
  opt::tidy(subject["C.fact"]);
  opt::addAccumulators(subject.context);
  CHECK(subject.show("C.fact") == R"(
C.fact:
  v0 = parameter 2
  p1 = parameter 0
  v2 = parameter 1
  if-equal v2, 0 -> b1 b2
b1:
  v3 = multiply v0, 1
  return v3
b2:
  v4 = subtract v2, 1
  v5 = multiply v0, v2
  v6 = call C.fact p1, v4, v5
  return v6
)");
  CHECK(subject.show("main") == R"(
main:
  p0 = allocate C
  check-null p0
  v1 = call C.fact p0, 5, 1
  halt 0
)");
}

TEST_CASE("the deepest level of a recursion tests for the base case before it calls") {
  Subject subject(R"(
    class C extends Object { nat show(nat n) { if (n == 0) { 0; } else { printNat(show(n - 1)); }; } }
    main { new C().show(5); })");
  opt::splitReturns(subject.context, subject["C.show"]);
  opt::tidy(subject["C.show"]);
  subject.context.generosity = 0;  // No whole level fits.
  opt::inlineRecursion(subject.context, subject["C.show"]);
  CHECK(subject.show("C.show") == R"(
C.show:
  p0 = parameter 0
  v1 = parameter 1
  if-equal v1, 0 -> b1 b2
b1:
  return 0
b2:
  v2 = subtract v1, 1
  if-equal v2, 0 -> b4 b3
b3:
  v3 = call C.show p0, v2
  jump b4
b4:
  v4 = phi b2: 0, b3: v3
  print v4
  return v4
)");
}

TEST_CASE("the only object of a class has its fields at fixed addresses") {
  Subject subject(R"(
    class C extends Object { nat f; nat get(nat n) { f; } }
    main { printNat(new C().get(0)); })");
  opt::makeStaticObjects(subject.context);
  CHECK(subject.show("C.get") == R"(
C.get:
  v0 = load C.f @2
  return v0
)");
  CHECK(subject.show("main") == R"(
main:
  store C.f @2, 0
  check-null @2
  v0 = call C.get @2, 0
  print v0
  halt 0
)");
}

TEST_CASE("an object made in a loop stays on the heap") {
  Subject subject(R"(
    class C extends Object { }
    main { while (readNat() == 0) { new C(); }; })");
  opt::makeStaticObjects(subject.context);
  CHECK(subject.show("main") == R"(
main:
  jump b1
b1:
  v0 = read
  if-equal v0, 0 -> b2 b3
b2:
  p1 = allocate C
  jump b1
b3:
  halt 0
)");
}

TEST_CASE("parameters, results and fields that nothing needs are removed") {
  Subject subject(R"(
    class C extends Object { nat unread; nat m(nat shown, nat passed) { unread = passed; printNat(shown); m(shown, passed); } }
    main { new C().m(1, 2); })");
  opt::removeUnusedData(subject.context);
  CHECK(subject.show("C.m") == R"(
C.m:
  v0 = parameter 0
  print v0
  v1 = call C.m v0
  return
)");
  CHECK(subject.show("main") == R"(
main:
  p0 = allocate C
  check-null p0
  v1 = call C.m 1
  halt 0
)");
}

TEST_CASE("an argument that is always one constant moves into the method") {
  Subject subject(R"(
    class C extends Object { nat m(nat same, nat other) { same + other; } }
    main { new C().m(1, 2); new C().m(1, 3); })");
  opt::propagateArguments(subject.context);
  CHECK(subject.show("C.m") == R"(
C.m:
  v0 = parameter 2
  v1 = add 1, v0
  return v1
)");
}

}  // namespace djc::testing
