// Loops that only count. The evaluator cannot run billions of rounds, so these results are checked against arithmetic.
#include <fmt/format.h>

#include "reference/generator/random.h"
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using dism::Word;
using Words = std::vector<Word>;

constexpr Word kLargest = ~0U;
constexpr std::uint64_t kStepsOfOneDivision = 500;

// The input can hold only 31 bits, so each number comes in two parts.
std::string programWith(std::string_view body) {
  return fmt::format(
      "class Box extends Object {{ nat v; bool below(nat n) {{ v < n; }} nat take(nat n) {{ v = v - n; }}\n"
      "  nat divide(nat a, nat b) {{ if (a < b) {{ 0; }} else {{ 1 + divide(a - b, b); }}; }} }}\n"
      "main {{ nat a; nat b; nat q; nat i; nat j; bool going; Box x; Box y;\n"
      "  a = 2 * readNat() + readNat(); b = 2 * readNat() + readNat(); {} }}",
      body);
}

std::string inputOf(Word a, Word b) { return fmt::format("{} {} {} {}", a / 2, a % 2, b / 2, b % 2); }

Execution run(std::string_view body, Word a, Word b, const CodegenOptions& options = {}) {
  return execute(programWith(body), inputOf(a, b), options);
}

// `expected` gives what the body must print.
void checkAgainstArithmetic(std::string_view body, const std::function<Words(Word, Word)>& expected) {
  reference::Random random(1);
  const auto nearACorner = [&] {
    const Word corner =
        random.pick({9U, 1U << 31U, kLargest - 9, 9 + random.below(1U << 16U), 9 + random.below(kLargest - 18)});
    return corner + random.below(18) - 8;
  };
  std::vector<std::pair<Word, Word>> pairs{{kLargest, 1}, {0, 1}, {3'486'784'401U, 1}, {3'486'784'400U, 1}};
  while (pairs.size() < 40) pairs.push_back({nearACorner(), nearACorner()});
  for (const std::pair<Word, Word>& pair : pairs) {
    INFO(body << " with " << pair.first << " and " << pair.second);
    const Execution execution = run(body, pair.first, pair.second);
    CHECK(execution.printed == expected(pair.first, pair.second));
    CHECK(execution.steps < kStepsOfOneDivision);
  }
}

// Against the loop as it was written, for each quotient below `end`.
void checkCostOfQuotients(std::string_view body, Word end) {
  for (Word quotient = 0; quotient < end; ++quotient) {
    INFO(body << " for " << quotient);
    const Execution looped = run(body, 7 * quotient + 3, 7, {.skippedPasses = {"peel", "counting-loops"}});
    CHECK(run(body, 7 * quotient + 3, 7).steps <= looped.steps + 2);
  }
}

Words quotientAndRemainder(Word a, Word b) { return {a / b, a % b}; }

constexpr const char* kDivision = "while (!(a < b)) { a = a - b; q = q + 1; }; printNat(q); printNat(a);";

}  // namespace

TEST_CASE("a loop that counts in ones gives way to a product") {
  Subject subject(
      "main { nat i; nat n; nat sum; n = readNat(); for (0; i < n; i = i + 1) { sum = sum + 7; }; printNat(sum); }");
  subject.runOnLoops(opt::replaceCountingLoops, "main");
  CHECK(subject.show("main") == R"(
main:
  v0 = read
  v1 = multiply v0, 7
  print v1
  halt 0
)");
}

TEST_CASE("repeated subtraction divides quickly, however it is spelt") {
  for (const char* body : {
           kDivision,
           "while (b < a || a == b) { q = q + 1; a = a - b; }; printNat(q); printNat(a);",
           "while (a == b || b < a) { q = q + 1; a = a - b; }; printNat(q); printNat(a);",
           "while (b - 1 < a) { a = a - b; q = q + 1; }; printNat(q); printNat(a);",
           "while (b - a == 0) { a = a - b; q = q + 1; }; printNat(q); printNat(a);",
           "while (!(a - i < b)) { i = i + b; q = q + 1; }; printNat(q); printNat(a - i);",
           "i = a; while (!(i < b)) { q = q + 1; i = a - q * b; }; printNat(q); printNat(i);",
           "for (going = true; going; 0) { if (a < b) { going = false; 0; } else { a = a - b; q = q + 1; }; };"
           "printNat(q); printNat(a);",
           "for (0; i < 2; i = i + 1) { y = x; x = new Box(); }; x.v = a;"
           "while (!x.below(b)) { x.take(b); y.v = y.v + 1; }; printNat(y.v); printNat(x.v);",
       }) {
    checkAgainstArithmetic(body, quotientAndRemainder);
  }
}

TEST_CASE("a subtraction that stops at 0 rounds the quotient up") {
  checkAgainstArithmetic("while (0 < a) { i = a; a = a - b; q = q + 1; }; printNat(q); printNat(i);",
                         [](Word a, Word b) {
                           return a == 0 ? Words{0, 0} : Words{(a - 1) / b + 1, (a - 1) % b + 1};
                         });
}

TEST_CASE("a loop with an `if` skips the rounds that take the same side of it") {
  checkAgainstArithmetic(
      "while (0 < a) { if (a < b) { i = a; } else { q = q + 1; }; a = a - b; };"
      "printNat(q); printNat(i);",
      quotientAndRemainder);
  checkAgainstArithmetic("for (i = a; 0 < i; i = i - b) { if (i == b) { printNat(a); } else { 0; }; };",
                         [](Word a, Word b) { return a != 0 && a % b == 0 ? Words{a} : Words{}; });
}

TEST_CASE("a loop whose paths take turns is left as it is") {
  const std::string euclid =
      programWith("while (!(a == b)) { if (a < b) { b = b - a; } else { a = a - b; }; }; printNat(a);");
  CHECK(dismOf(euclid) == dismOf(euclid, {.skippedPasses = {"counting-loops"}}));
}

TEST_CASE("a large loop is not copied for the sake of a short path round it") {
  const std::string prints = repeated(100, [](const std::string& number) { return "printNat(" + number + ");"; });
  const std::string search = programWith("for (0; i < a; i = i + 1) { if (i == b) { " + prints + " } else { 0; }; };");
  CHECK(dismOf(search) == dismOf(search, {.skippedPasses = {"peel", "counting-loops"}}));
}

TEST_CASE("repeated addition multiplies, and wraps") {
  for (const char* body : {
           "for (0; i < a; i = i + 1) { q = q + b; }; printNat(q);",
           "for (0; !(a == 0); a = a - 1) { q = q + b; }; printNat(q);",
           "for (0; !(i == a); i = i + 1) { q = q + b; }; printNat(q);",
           "for (0; i < a; i = i + 1) { for (j = b; 0 < j; j = j - 1) { q = q + 1; }; }; printNat(q);",
       }) {
    checkAgainstArithmetic(body, [](Word a, Word b) { return Words{a * b}; });
  }
}

TEST_CASE("a variable that the test does not look at still stops at 0") {
  checkAgainstArithmetic("for (q = 4000000000; i < a; i = i + 1) { q = q - b; }; printNat(q);", [](Word a, Word b) {
    const std::uint64_t taken = std::uint64_t{a} * b;
    return Words{taken < 4'000'000'000U ? static_cast<Word>(4'000'000'000U - taken) : 0};
  });
}

TEST_CASE("a loop that does not end still does not") {
  CHECK_THROWS(run(kDivision, 2'000'000'000, 0));
  CHECK_THROWS(run("for (0; !(a < i); i = i + 1) { q = q + 1; }; printNat(q);", kLargest, 0));
}

TEST_CASE("a recursion that divides still counts its depth") {
  const char* body = "printNat(new Box().divide(a, b));";
  CHECK(run(body, 63'000, 7).printed == Words{9000});
  CHECK(run(body, 63'000, 7).steps < kStepsOfOneDivision);
  CHECK(run(body, 7 * 65'536, 7).haltCode == 77);
  CHECK(run(body, 7, 0).haltCode == 77);
}

TEST_CASE("the first rounds of a recursion that divides are no dearer than a loop's") {
  const auto stepsOfTwoRounds = [](std::string_view body) { return run(body, 17, 7).steps - run(body, 3, 7).steps; };
  CHECK(stepsOfTwoRounds("printNat(new Box().divide(a, b));") <= stepsOfTwoRounds(kDivision) + 1);
}

TEST_CASE("no quotient is more than two steps slower for it") { checkCostOfQuotients(kDivision, 50); }

TEST_CASE("in other spellings, no small quotient is more than two steps slower for it") {
  const char* body =
      GENERATE(as<const char*>(), "while (!(a < b)) { a = a - b; }; printNat(a);",
               "while (a == b || b < a) { a = a - b; q = q + 1; }; printNat(q);",
               "while (0 < (a = a - b)) { q = q + 1; }; printNat(q);",
               "while (0 < a + 1 - b) { a = a - b; q = q + 1; }; printNat(q);",
               "while (!(a < b)) { for (i = 0; i < b; i = i + 1) { a = a - 1; }; q = q + 1; }; printNat(q);",
               "for (0; i < 1000000 && !(a < b); i = i + 1) { a = a - b; }; printNat(i);");
  checkCostOfQuotients(body, 20);
}

}  // namespace djc::testing
