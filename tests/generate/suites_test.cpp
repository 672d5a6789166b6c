// What a generated suite is made of, and the faults that it exposes.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>
#include <variant>

#include "grader/coverage/coverage.h"
#include "grader/generate/handout.h"
#include "grader/generate/new_suite.h"
#include "lexer/token.h"
#include "reference/evaluator.h"
#include "support/numbers.h"
#include "tests/generate/editions.h"
#include "tests/grader/faulty/mock.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using grader::Question;

// Each edition gets another seed, and its suite is made once for all the tests. DJC_FUZZ_SEED tries other seeds.
const grader::NewSuite& suiteFor(const std::string& flags) {
  static std::map<std::string, grader::NewSuite> suites;
  const char* firstSeed = std::getenv("DJC_FUZZ_SEED");
  const std::uint64_t seed =
      (firstSeed != nullptr ? toNumber<std::uint64_t>(firstSeed).value() : 0) +
      static_cast<std::uint64_t>(std::ranges::find(kEditionFlags, flags) - kEditionFlags.begin());
  if (!suites.contains(flags))
    suites[flags] = onLargeStack([&] { return grader::generateSuite(optionsOf(flags), seed); });
  return suites[flags];
}

bool isValid(const Question& question) { return std::holds_alternative<reference::Behaviour>(question.answer); }

// With bools, whatever scheme B accepts and scheme C does not has two errors, and so is in no suite.
bool showsOnlyInTheTree(const PlantedFault& fault, const Edition& edition) {
  return fault.editDump ||
         (fault.name == "scheme-b" && edition.precedence == Precedence::C && edition.has(Feature::Bool));
}

// As `dj-grade run` would judge the whole compiler, or else with `--stage ast`.
bool exposes(const Question& question, const PlantedFault& fault) {
  const std::string& source = question.asked.source;
  if (showsOnlyInTheTree(fault, question.edition)) {
    return dumpWithFaults(source, question.edition, Product::Tree, {fault}) !=
           dumpWithFaults(source, question.edition, Product::Tree, {});
  }
  const MockResult result = compileWithFaults(source, question.edition, {fault});
  if (result.crashes || result.program.has_value() != isValid(question)) return true;
  if (!result.program) return false;
  const auto& expected = std::get<reference::Behaviour>(question.answer);
  const reference::Behaviour actual = reference::evaluate(*result.program, question.asked.input, runOnLargeStack,
                                                          {.maxSteps = 10 * question.evaluatorSteps})
                                          .behaviour;
  return actual.printed != expected.printed || actual.ending != expected.ending ||
         (actual.haltCode == 0) != (expected.haltCode == 0);
}

// The cases that are likeliest to expose a fault come first, and long runs last. That only makes the test quick.
bool anyExposes(const grader::NewSuite& suite, const PlantedFault& fault) {
  constexpr std::array<std::string_view, 4> kFolders = {"lex/", "parse/", "check/", "run/"};
  std::multimap<int, const Question*> ranked;
  for (const Question& question : suite.cases) {
    const bool isElsewhere = !question.asked.name.starts_with(kFolders[static_cast<std::size_t>(fault.part)]);
    ranked.emplace((isElsewhere ? 2 : 0) + (question.evaluatorSteps > 10'000 ? 1 : 0), &question);
  }
  return std::ranges::any_of(ranked, [&](const auto& entry) { return exposes(*entry.second, fault); });
}

}  // namespace

TEST_CASE("a generated suite is large, fair and short, and each case says what it tests") {
  const std::string flags = GENERATE(from_range(kEditionFlags));
  INFO(flags);
  const grader::NewSuite& suite = suiteFor(flags);
  CHECK(suite.leftOut == std::vector<std::string>{});
  CHECK(std::ranges::count_if(suite.cases, isValid) >= 100);
  CHECK(std::ranges::count_if(suite.cases, std::not_fn(isValid)) >= 100);
  std::set<std::string> names;
  for (const Question& question : suite.cases) {
    const std::string& source = question.asked.source;
    INFO(question.asked.name << "\n" << source);
    CHECK((question.isAsked() && question.errorCount == (isValid(question) ? 0 : 1)));
    CHECK((source.starts_with("// ") && std::ranges::count(source, '\n') < 25 &&
           names.insert(question.asked.name).second));
  }
}

TEST_CASE("a generated suite has a case for every item of the coverage table") {
  const std::string flags = GENERATE(from_range(kEditionFlags));
  const auto coverage =
      onLargeStack([&] { return grader::measureCoverage(suiteFor(flags).cases, optionsOf(flags).edition()); });
  INFO(flags);
  CHECK(grader::listLacking(coverage) == "");
}

TEST_CASE("a generated suite exposes every planted fault that can apply to its edition") {
  const std::string flags = GENERATE(from_range(kEditionFlags));
  const grader::NewSuite& suite = suiteFor(flags);
  const Edition edition = optionsOf(flags).edition();
  std::map<Part, int> counts;
  for (const PlantedFault& fault : allFaults()) {
    if (!fault.appliesTo(edition)) continue;
    INFO(flags << ": " << fault.name);
    CHECK(onLargeStack([&] { return anyExposes(suite, fault); }));
    ++counts[fault.part];
  }
  for (const Part part : {Part::Scanner, Part::Parser, Part::Checker, Part::Generator}) CHECK(counts[part] >= 15);
}

TEST_CASE("a mock with no fault passes a generated suite") {
  CHECK(!onLargeStack([] { return anyExposes(suiteFor("--edition=2024"), {}); }));
}

TEST_CASE("a hand-out has what its edition has, and nothing else") {
  const std::string flags = GENERATE(from_range(kEditionFlags));
  const Edition edition = optionsOf(flags).edition();
  const std::string handout = grader::handoutFor(edition);
  INFO(flags << "\n" << handout);
  for (const TokenInfo& token : kTokens) {
    if (!token.feature) continue;
    INFO(token.spelling);
    CHECK((handout.find("\"" + std::string(token.spelling) + "\"") != std::string::npos) ==
          edition.has(*token.feature));
    CHECK((handout.find("`" + std::string(token.dumpName) + "`") != std::string::npos) == edition.has(*token.feature));
  }
  CHECK(handout.find_first_of("[~") == std::string::npos);

  const std::size_t begin = handout.find("class Counter");
  const Outcome<CheckedProgram> example =
      checkSource({"", handout.substr(begin, handout.find("```", begin) - begin)}, edition);
  REQUIRE(example.diagnostics.empty());
  CHECK(reference::evaluate(*example.value, "", runOnLargeStack).behaviour.printed == std::vector<reference::Word>{10});
}

}  // namespace djc::testing
