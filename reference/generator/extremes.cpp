// The body writer's class of extremes, which an optimiser is apt to get wrong: loops that only count, with values at
// the edges of arithmetic, recursions that repeat their calls, and recursions that are just too deep for memory.
#include "reference/generator/body_writer.h"

namespace djc::reference {
namespace {

constexpr std::uint32_t kChanceOfTooDeep = 4;  // Such a program takes the evaluator a hundred times as long.
constexpr std::uint32_t kChanceOfOverlapping = 40;

std::string spellTerm(const CountingLoop::Term& term, const std::vector<std::string>& places,
                      const std::string& constant) {
  if (term.operation == ' ') return places[term.left];
  const std::string& right = term.right == CountingLoop::VariableCount ? constant : places[term.right];
  return fill("($0 $1 $2)", {places[term.left], std::string(1, term.operation), right});
}

}  // namespace

std::string BodyWriter::opaque(std::uint32_t value) {
  return random_.percent(25) ? number(value) : fill("(zero + $0)", {number(value)});
}

std::string BodyWriter::spellTest(const CountingLoop::Test& test, const std::vector<Text>& places) {
  const Text low = spellTerm(test.low, places, number(test.low.constant));
  const Text high = spellTerm(test.high, places, number(test.high.constant));
  if (test.relation == CountingLoop::Differs) return fill("(!($0 == $1))", {low, high});
  if (test.relation == CountingLoop::Less) return less(low, high);
  if (random_.percent(20)) return fill("(($0 - $1) == 0)", {low, high});
  if (random_.percent(50)) return fill("(!$0)", {less(high, low)});
  return either(less(low, high), fill("($0 == $1)", {low, high}));
}

// Adds a method that runs one counting loop and prints its variables. Gives the statement that calls it.
std::string BodyWriter::spellCountingLoop(std::uint32_t index, Text& members) {
  const CountingLoop loop = randomCountingLoop(random_);
  const bool isRecursion = random_.percent(20);
  const std::uint32_t chanceOfField = isRecursion ? 100 : random_.pick({0, 0, 30, 100});
  std::vector<Text> places;
  Text start;
  Text shown;
  for (const std::uint32_t value : loop.start) {
    const Text name = std::to_string(places.size());
    // `same` is `this` under another name, and `other` is another object.
    const Text field = random_.pick({"field", "field", "field", "same.field", "other.field"});
    places.push_back((random_.percent(chanceOfField) ? field : "local") + name);
    start += fill("$0 = $1;\n", {places.back(), opaque(value)});
    shown += fill("printNat($0);\n", {places.back()});
  }
  // Reading a field through another name does not change what the loop does.
  std::vector<Text> read = places;
  for (Text& place : read) {
    if (place.starts_with("field") && random_.percent(10)) place.insert(0, "same.");
  }
  Text body;
  for (const auto& [target, value, unless] : loop.body) {
    const Text assignment = fill("$0 = $1;", {places[target], spellTerm(value, read, number(value.constant))});
    body += unless ? fill("if ($0) { 0; } else { $1 };\n", {spellTest(*unless, read), assignment}) : assignment + "\n";
  }
  const Text test = spellTest(loop.test, read);
  const Text name = std::to_string(index);
  if (isRecursion) {
    members += fill("nat again$0(nat total) { if ($1) { $2 $3; } else { total; }; }\n",
                    {name, test, body, fill(random_.pick({"again$0(total + 3)", "1 + again$0(total)"}), {name})});
  }
  const Text run = isRecursion ? fill("printNat(again$0(0));", {name}) : spell({"0", test, "0"}, body);
  members += fill(
      "nat count$0(nat zero) {\nnat local0; nat local1; nat local2; nat local3; nat local4; nat local5;"
      " nat local6;\n$1$2\n$3}\n",
      {name, start, run, shown});
  return fill(random_.pick({"count$0(zero);\n", "count$0(zero);\n", "count$0(zero); count$0(zero);\n"}), {name});
}

// Adds a recursion that needs a few more words than memory has, or very many more. Gives the statements that start it.
std::string BodyWriter::tooDeepRecursion(Text& members) {
  const bool isMutual = random_.percent(30);
  const Text step = random_.pick({"$0(n - 1)", "n + $0(n - 1)", "$0(n - 1) - 1", "deep(0); $0(n - 1)",
                                  "$0(n - 1) + $0(n - 2)", "new Object(); $0(n - 1)"});
  members += fill("nat deep(nat n) { if (n == 0) { 0; } else { $0; }; }\nnat deeper(nat n) { deep(n); }\n",
                  {fill(step, {isMutual ? "deeper" : "deep"})});
  // An object of this class has nine fields, and the course's layout adds a tenth word.
  const std::uint32_t objects = random_.pick({0, 0, 3000, 6000});
  const std::uint32_t wordsPerLevel = (isMutual ? 2 : 1) + (step.starts_with("new") ? 1 : 0);
  const std::uint32_t depth = random_.percent(25) ? 2'000'000'000 : (65'536 - 9 * objects) / wordsPerLevel + 1;
  const Loop filling{"field0 = 0", less("field0", number(objects)), "field0 = field0 + 1"};
  return fill("$0\nprintNat(deep($1));\n", {spell(filling, "new Extremes(); 0;"), opaque(depth)});
}

// An expression with this many calls to `tree`, whose arguments are often equal, and often only look it.
std::string BodyWriter::overlappingCalls(std::uint32_t count) {
  if (count == 1) {
    return fill("$0tree($1)", {random_.pick({"", "", "", "", "", "same.", "other."}),
                               random_.pick({"n - 1", "n - 1", "n - 1", "n - 2", "n - 2", "n - 3", "n - 1 - 1",
                                             "n + 1 - 2", "n - 2 + 1", "n - 1 - field1", "n - 4294967295 - 2"})});
  }
  const std::uint32_t first = random_.between(1, count - 1);
  const char* pattern =
      random_.pick({"($0 + $1)", "($0 + $1)", "($0 * 3 + $1)", "($0 - $1)", "(if ($2) { $0; } else { $1; })",
                    "((if ($2) { $0; } else { n; }) + $1)", "(if ($0 == 1) { 5; } else { $1; })"});
  return fill(pattern,
              {overlappingCalls(first), overlappingCalls(count - first), less("n", number(random_.between(3, 5)))});
}

// Adds a recursion that may make one call several times. Mostly it is pure, so that one would do. Gives the statements
// that start it.
std::string BodyWriter::overlappingRecursion(Text& members) {
  const Text base = random_.pick({"n", "1", "n + field0", "other.field0", "field0", "field0 = field0 + 1",
                                  "same.field0 = field0 + n", "printNat(n)"});
  members += fill("nat tree(nat n) { if ($0) { $1; } else { $2; }; }\n",
                  {less("n", number(random_.between(2, 3))), base, overlappingCalls(random_.between(2, 4))});
  // The other object's `same` may stay null.
  return fill("other.other = this; $0 field0 = 7; field1 = $1;\nprintNat(tree($2));\n",
              {random_.percent(85) ? "other.same = other;" : "", opaque(random_.below(2)), opaque(random_.below(7))});
}

std::string BodyWriter::extremes() {
  Text members;
  Text run;
  if (plan_.has(Feature::For) || plan_.has(Feature::While)) {
    for (std::uint32_t index = random_.between(1, 4); index > 0; --index) run += spellCountingLoop(index, members);
  }
  if (random_.percent(kChanceOfTooDeep)) {
    run += tooDeepRecursion(members);
  } else if (random_.percent(kChanceOfOverlapping)) {
    run += overlappingRecursion(members);
  }
  return fill(
      "class Extremes extends Object {\nExtremes same; Extremes other;\n"
      "nat field0; nat field1; nat field2; nat field3; nat field4; nat field5; nat field6;\n$0"
      "nat run(nat zero) {\nother = new Extremes();\nsame = (if (zero == 0) { this; } else { other; });\n$1 0;\n}\n}\n",
      {members, run});
}

}  // namespace djc::reference
