// The translator between editions: what each pass writes, what it refuses, and that it can translate whatever it
// should.
#include "reference/translator/translator.h"

#include <cstdint>

#include "reference/generator/generator.h"
#include "tests/generate/editions.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

// The new text, or else the obstacle.
std::string translated(const std::string& from, const std::string& to, const std::string& text,
                       const std::string& input = "") {
  return onLargeStack([&] {
    const reference::Translation translation =
        reference::translate({"", text}, input, optionsOf("--edition=" + from).edition(),
                             optionsOf("--edition=" + to).edition(), runOnLargeStack);
    return translation.text.value_or("left out: " + translation.obstacle);
  });
}

}  // namespace

TEST_CASE("one loop becomes the other, with its comments and its layout") {
  CHECK(translated(
            "2024", "2025",
            "main {\n  nat i;  // Counts.\n  for (i = 0; i < 3; i = i + 1) {\n    printNat(i);  // 0 1 2\n  };\n}\n") ==
        "main {\n  nat i;  // Counts.\n  i = 0;\n  while (i < 3) {\n    printNat(i);  // 0 1 2\n    i = i + 1;\n  "
        "};\n}\n");
  CHECK(translated("2016", "2023", "main { 1 + for (printNat(2); 0; 3) { 4; }; }") ==
        "main { 1 + (if (1) { printNat(2); while (0) { 4; }; } else { 0; }); }");
  CHECK(translated("2023", "2022", "main { while (0) { 1; }; }") == "main { for (0; 0; 0) { 1; }; }");
}

TEST_CASE("a comparison is turned round only where the order of evaluation does not matter") {
  CHECK(translated("2017", "2023", "main { nat x; x < readNat() + 1; }", "5") == "main { nat x; readNat() + 1 > x; }");
  CHECK(translated("2017", "2023", "main { nat x; x < (x = 1); }") ==
        "main { nat x; nat left; (left = x) * 0 + (x = 1) > left; }");
  CHECK(translated("2023", "2017", "main { printNat(2) > printNat(1); }") == "main { 0 < printNat(2) - printNat(1); }");
  CHECK(translated("2017", "2023", "main { printNat(readNat() < readNat()); }", "4294967295 0") ==
        "main { printNat(2147483647 * 2 + 1 - readNat() > 2147483647 * 2 + 1 - readNat()); }");
}

TEST_CASE("a logical operator becomes the other by De Morgan's laws") {
  CHECK(translated("2023", "2022", "main { 1 && !2 && 3 > 4; }") == "main { !(!1 || 2 || !(3 > 4)); }");
  CHECK(translated("2022", "2023", "main { 1 ||  // Why.\n 2; }") == "main { !(!1 &&  // Why.\n !2); }");
}

TEST_CASE("bools become nats, and nats become bools where they are tests") {
  CHECK(translated("2024", "2017", "main { bool b; b = true == false; }") == "main { nat b; b = 1 == 0; }");
  CHECK(translated("2017", "2024", "main { nat n; if (n && 1) { 2; } else { printNat(n < 3); }; }") ==
        "main { nat n; if (!(n == 0) && true) { 2; } else { printNat(if (n < 3) { 1; } else { 0; }); }; }");
  CHECK(translated("2021", "all", "main { printNat(assert 5); }") ==
        "main { nat asserted; printNat(if (assert !((asserted = 5) == 0)) { asserted; } else { 0; }); }");
}

TEST_CASE("all parameters but the last travel in fields") {
  CHECK(translated("2023", "2022",
                   "class C extends Object {\n  // Adds.\n  nat add(nat a, nat b) { a + b; }\n  nat one() { 1; }\n}\n"
                   "main { new C().add(new C().one(), 2); }") ==
        "class C extends Object {\n  nat addA;\n  C setAddA(nat value) { addA = value; this; }\n"
        "  // Adds.\n  nat add(nat b) { nat a; a = addA; a + b; }\n  nat one(nat unused) { 1; }\n}\n"
        "main { new C().setAddA(new C().one(0)).add(2); }");
  // Ackermann's function calls itself in its own last argument, more often than there are words of memory.
  const std::string ackermann =
      "class C extends Object { nat a(nat m, nat n) {\n"
      "  if (m == 0) { n + 1; } else { if (n == 0) { a(m - 1, 1); } else { a(m - 1, a(m, n - 1)); }; }; } }\n"
      "main { printNat(new C().a(3, 6)); }";
  CHECK(!translated("2023", "2022", ackermann).starts_with("left out"));
}

TEST_CASE("parentheses keep the tree under another precedence, and no others are added") {
  CHECK(translated("2017", "2025", "main { nat x; !1 + 2 * x = 3; }") == "main { nat x; (!1) + 2 * x = 3; }");
  CHECK(translated("2025", "2017", "main { !1 + 2 < 3 == 4; }") == "main { !(1 + 2) < (3 == 4); }");
}

TEST_CASE("names and numbers are respelled where they must be") {
  CHECK(translated("2023", "2024", "main { nat to_go; nat toGo; nat true; true = to_go; }") ==
        "main { nat toGo2; nat toGo; nat true2; true2 = toGo2; }");
  CHECK(translated("2024", "2022", "main { Object Object; Object = new Object(); }") ==
        "main { Object Object2; Object2 = new Object(); }");
  CHECK(translated("2024", "2025", "main { printNat(007 + 00); }") == "main { printNat(7 + 0); }");
}

TEST_CASE("an invalid program keeps its error") {
  CHECK(translated("2024", "2021", "main { true && null; }") == "main { 1 || null; }");
  CHECK(translated("2021", "2024", "main { while (null) { 1 || 2; }; }") ==
        "main { for (0; null; 0) { true && true; }; }");
  CHECK(translated("2024", "2023", "main { for (0; 1 < 2; 0) { true }; }") == "main { while (1 > 2) { 1 }; }");
  CHECK(translated("2024", "2023", "main { 1 > 2; }") == "main { 1 < 2; }");
  CHECK(translated("2023", "2024", "main { m(1, 2); m(); 3 4; }") == "main { m(1); m(0); 3 4; }");
}

TEST_CASE("what cannot be said is left out, with the reason") {
  CHECK(translated("2024", "2023", "main { null instanceof Object; }") == "left out: it uses `instanceof`");
  CHECK(translated("2024", "2023", "main { 1 + true; }") == "left out: its error is no error in the new edition");
  CHECK(translated("2021", "2023", "main { assert 0; }") == "left out: it fails an `assert`");
  CHECK(translated("2024", "2022", "class Object extends Object { } main { 0; }")
            .starts_with("left out: it would be rejected for another reason"));
}

// The reference checks each translation, so a wrong one shows here as one that is left out.
TEST_CASE("random programs can be translated between any two editions") {
  std::uint64_t seed = 0;
  for (const std::string& from : kEditionFlags) {
    for (const std::string& to : kEditionFlags) {
      Edition source = optionsOf(from).edition();
      const Edition target = optionsOf(to).edition();
      source.features &=
          target.features | ~(bitOf(Feature::Static) | bitOf(Feature::InstanceOf) | bitOf(Feature::Assert));
      const reference::GeneratedProgram program = reference::generateProgram(++seed, {source});
      const std::string obstacle = onLargeStack([&] {
        return reference::translate({"", program.source}, program.input, source, target, runOnLargeStack).obstacle;
      });
      INFO(from << " to " << to << "\n" << program.source);
      CHECK(obstacle == "");
    }
  }
}

}  // namespace djc::testing
