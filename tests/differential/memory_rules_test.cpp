// The memory rules, on random programs whose appetite is set by the number that they read.
//
// Given the largest number that fits in 99% of memory under the course's layout, a program must complete. Given a
// number that no memory could hold, it must halt with 77 or 66.
#include <array>

#include "driver/pipeline.h"
#include "platform/stack.h"
#include "reference/generator/random.h"
#include "tests/differential/comparison.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using reference::fill;
using reference::Random;

std::string repeat(std::uint32_t count, std::string_view pattern) {
  std::string text;
  for (std::uint32_t index = 0; index < count; ++index) text += fill(pattern, {std::to_string(index)});
  return text;
}

// A method with many values live across calls, so that its frame is large however it is compiled.
std::string largeMethod(Random& random) {
  const std::uint32_t count = random.pick({3, 10, 30, 80});
  return fill("nat large(nat n) { $0 $1 printNat(mix(n) $2); }",
              {repeat(count, "nat v$0; "), repeat(count, "v$0 = mix(n + $0); "), repeat(count, "+ v$0 * mix(v$0) ")});
}

// The expression that goes one level deeper. `$0` is the recursive call.
std::string_view deeperStep(Random& random) {
  return random.pick({
      "$0",
      "$0 + 1",
      "n + $0",
      "$0 * 3 + n",
      "mix($0)",
      "$0 + mix(n)",
      "(total + n) + ((total * n) + $0)",
      "$0 + (total * n + 1) * (total + n * 3) + n * n * 7 + (n * 5 + 77777) * (n + 99999)",
      "if (n == 3) { large(n); } else { 0; }; $0 + 1",
      "$0 + (if (n == 2) { large(n); } else { n; })",
      "if (n == 5) { large(n) + $0; } else { $0; }",
      "total = total + n; $0",
      "$0; total = total * 3 + n",
      "for (i = 0; i < 1; i = i + 1) { total = total + $0; }; total",
  });
}

std::string recursiveMethod(Random& random, const std::string& name, const std::string& callee, bool allocates) {
  const std::uint32_t locals = random.pick({0, 0, 0, 1, 2, 9});
  const std::string step = fill(deeperStep(random), {fill("$0(n - 1)", {callee})});
  const std::string_view base = random.pick({"0", "total", "large(n)"});
  return fill(
      "nat $0(nat n) { $1 $2 $3 if (n == 0) { $4; } else { $5 $6 $7; }; }\n",
      {name, step.starts_with("for") ? "nat i;" : "", repeat(locals, "nat k$0; "),
       repeat(locals, "k$0 = total * n + $0; "), std::string(base),
       allocates ? random.pick({"new Cell();", "last = new Cell().link(last);"}) : "", step, repeat(locals, "+ k$0 ")});
}

struct HungryProgram {
  std::string source;
  reference::Word haltCode = 0;  // When it runs out, unless calls and `new` alternate.
};

HungryProgram hungryProgram(Random& random) {
  const bool allocatesInCalls = random.percent(20);
  const bool isMutual = random.percent(30);
  const bool isOverridden = random.percent(25);
  const std::string classes = fill(
      "class Cell extends Object { Cell next; $0 Cell link(Cell to) { next = to; this; } }\n"
      "class Empty extends Object { }\n"
      "class Worker extends Object {\nnat total; Cell last; Worker other;\n"
      "nat mix(nat n) { total = total * 5 + n; }\n$1\n$2$3}\n"
      "class Helper extends Worker { $4 }\n",
      {repeat(random.pick({0, 1, 2, 7, 40}), "nat f$0; "), largeMethod(random),
       recursiveMethod(random, "down", isMutual ? "again" : random.pick({"down", "down", "other.down"}),
                       allocatesInCalls),
       recursiveMethod(random, "again", "down", false),
       isOverridden ? recursiveMethod(random, "down", "other.down", false) : ""});
  const std::string allocation =
      fill("for (i = 0; i < n; i = i + 1) { $0; };",
           {random.pick({"new Cell()", "new Empty()", "new Object()", "c = new Cell()", "c = new Cell().link(c)",
                         "new Cell().next = c", "w.last = new Cell(); w.mix(i)", "new Empty(); new Cell()"})});
  const std::string recursion = "r = w.down(n);";
  const std::array<HungryProgram, 5> shapes = {{
      {recursion, 77},
      {recursion + recursion, 77},
      {allocation, 66},
      {allocation + recursion, 66},
      {recursion + allocation, 77},
  }};
  const HungryProgram shape = random.pick(shapes);
  return {fill("$0main { nat n; nat i; nat r; Worker w; Cell c;\n"
               "n = readNat(); w = new Worker(); w.other = new Helper(); w.other.other = w;\n$1\n"
               "printNat(r + w.total); for (i = 0; !(c == null); c = c.next) { i = i + 1; }; printNat(i); }\n",
               {classes, shape.source}),
          shape.haltCode};
}

// Memory use grows in a straight line but for small steps, so a few secants find the limit.
std::uint64_t largestInputThatFits(const CheckedProgram& program) {
  const auto peak = [&](std::uint64_t input) {
    return reference::evaluate(program, std::to_string(input), runOnLargeStack).peakMemory;
  };
  constexpr std::uint64_t kSmall = 400;
  const std::uint64_t low = peak(kSmall);
  const std::uint64_t growth = peak(2 * kSmall) - low;
  std::uint64_t input = kSmall + (reference::kSafeMemory - low) * kSmall / growth;
  while (peak(input) > reference::kSafeMemory) input -= 1 + input / 2000;
  return input;
}

void checkMemoryRules(std::uint64_t seed) {
  Random random(seed);
  const HungryProgram program = hungryProgram(random);
  Edition edition = defaultEdition();
  edition.branchesOnGreater = seed % 2 == 1;
  INFO("DJC_FUZZ_SEED=" << seed << "\n" << program.source);
  const Outcome<CheckedProgram> checked = checkSource({"hungry.dj", program.source}, edition);
  REQUIRE(checked.value);

  constexpr std::uint64_t kMaxSteps = 100'000'000;
  const std::string fitting = std::to_string(largestInputThatFits(*checked.value));
  const Comparison full = compare(program.source, edition, fitting, kMaxSteps);
  INFO("input " << fitting << ": " << full.kind << ": " << full.detail);
  CHECK(full.result == Comparison::Result::Agree);
  CHECK(full.evaluation.behaviour.haltCode == 0);
  CHECK(full.evaluation.peakMemory > dism::kMemorySize * 97 / 100);

  const Comparison endless = compare(program.source, edition, "2147483647", kMaxSteps);
  INFO("input 2147483647: " << endless.kind << ": " << endless.detail);
  CHECK(endless.result == Comparison::Result::Agree);
  CHECK((endless.evaluation.behaviour.haltCode == program.haltCode || endless.evaluation.eitherMayRunOut));
}

}  // namespace

TEST_CASE("an assignment to a field of `this` keeps no word waiting while its value is computed", "[memory]") {
  const std::string source =
      "class C extends Object { nat f; nat m(nat n) { if (n == 0) { 0; } else { f = m(n - 1); }; } }\n"
      "main { printNat(new C().m(10500)); }";
  CHECK(compare(source, defaultEdition(), "", 1'000'000).result == Comparison::Result::Agree);
}

TEST_CASE("a program that fits completes, and one that cannot fit halts", "[memory]") {
  const Seeds seeds = seedsToTry(25);
  for (std::uint64_t seed = seeds.first; seed < seeds.first + seeds.count; ++seed) checkMemoryRules(seed);
}

}  // namespace djc::testing
