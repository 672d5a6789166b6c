// The grader's parts on their own: its readers, the evaluator, the generator, the printer and the reducer.
#include <algorithm>

#include "driver/pipeline.h"
#include "grader/judge/dumps.h"
#include "grader/suite/case.h"
#include "grader/suite/weights.h"
#include "platform/stack.h"
#include "reference/evaluator.h"
#include "reference/generator/generator.h"
#include "reference/reducer/reducer.h"
#include "reference/source_printer.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::grader {
namespace {

using namespace reference;

Evaluation run(const std::string& source, const EvaluationOptions& options = {}) {
  return reference::evaluate(checkSource({"", source}, defaultEdition()).value.value(), "", runOnLargeStack, options);
}

std::string rewritten(const std::string& text) { return toText(readExpectation({"a.out", text})); }

// Makes an edition that no year has had. It keeps its loop, its comparison and its logical operator, which come first
// among the features, since no edition can be without those.
void changeFeature(Edition& edition, Feature feature) {
  edition.features = feature <= Feature::Or ? edition.features | bitOf(feature) : edition.features ^ bitOf(feature);
}

}  // namespace

TEST_CASE("names are ordered by the numbers in them") {
  const std::vector<std::string> ordered = {"2", "10", "bad", "bad02", "bad2", "bad2a", "bad10", "good1/9", "good1/11"};
  std::vector<std::string> names(ordered.rbegin(), ordered.rend());
  std::ranges::sort(names, comesNaturallyBefore);
  CHECK(names == ordered);
}

TEST_CASE("a .out file is read however it was saved") {
  CHECK(rewritten("\xEF\xBB\xBF"
                  "1\r\n4294967295 \r\n\r\nhalt 88") == "1\n4294967295\nhalt 88\n");
  CHECK(rewritten("reject") == "reject\n");
  CHECK(rewritten("reject\rparse\r7\r") == "reject parse 7\n");
  CHECK_THROWS_WITH(rewritten("1\n-2\nhalt 0"), "a.out:2: expected a number from 0 to 4294967295, found `-2`");
  CHECK_THROWS_WITH(rewritten("reject types"), "a.out:1: expected lex, parse or check, found `types`");
  for (const char* text : {"", "1\n2\n", "halt", "halt 0\n3", "4294967296\nhalt 0", "reject lex 1 2"}) {
    CHECK_THROWS_AS(rewritten(text), SuiteError);
  }
}

TEST_CASE("a suite is read in natural order, with the flags of every folder above a case") {
  const testing::Scratch scratch;
  scratch.write("djc.flags", "--edition=2021");
  scratch.write("suite/more/djc.flags", "--with=for");
  for (const char* name : {"good10.dj", "good2.dj", "more/a.dj", "._good2.dj", ".git/b.dj"}) {
    scratch.write(std::string("suite/") + name, "");
  }
  const std::vector<Case> cases = readSuite(scratch.path("suite"));
  REQUIRE(cases.size() == 3);
  CHECK(cases[0].name == "good2");
  CHECK(cases[1].flags.words() == std::vector<std::string>{"--edition=2021"});
  CHECK(cases[2].flags.words() == std::vector<std::string>{"--edition=2021", "--with=for"});
  scratch.write("suite/good2.out", std::string("\xFF\xFEh\0a\0", 6));
  CHECK_THROWS_WITH(readSuite(scratch.path("suite")),
                    scratch.path("suite/good2.out") + ": this file is saved as UTF-16; save it as UTF-8");
}

TEST_CASE("weights are inherited, and a mistake in them is named") {
  CHECK(readWeighting({"", "weight 3 # points\n"}, {1, "hidden"}) == Weighting{3, "hidden"});
  CHECK_THROWS_WITH(readWeighting({"grade.conf", "\nweight = 1,5"}),
                    "grade.conf:2: a weight is a number from 0 to 1000000, not `1,5`");
  for (const char* text : {"weight = nan", "weight = -1", "visibility = secret", "points = 2", "weight"}) {
    CHECK_THROWS_AS(readWeighting({"", text}), SuiteError);
  }
}

TEST_CASE("the evaluator knows both orders") {
  const std::string box = "class A extends Object { nat f; A m(nat n) { printNat(n); this; } }\n";
  const std::string assignment = box + "main { new A().m(1).f = printNat(2); }";
  CHECK(run(assignment).behaviour == Behaviour{{1, 2}});
  CHECK(run(assignment, {{.valueBeforeReceiver = true}}).behaviour == Behaviour{{2, 1}});
  const std::string call = box + "main { A a; a.m(printNat(3)); printNat(4); }";
  CHECK(run(call).behaviour == Behaviour{{3}, Ending::Halted, 88});
  CHECK(run(call, {{.nullCheckBeforeArguments = true}}).behaviour == Behaviour{{}, Ending::Halted, 88});
}

TEST_CASE("the evaluator counts memory as the course's layout does") {
  // Null, a static, a local, an object of three words, and a frame of seven under one pending operand.
  CHECK(run("class A extends Object { static nat s; nat x; nat y; nat m(nat n) { nat k; n; } }\n"
            "main { A a; a = new A(); 1 + a.m(2); }")
            .peakMemory == 1 + 1 + 1 + 3 + 7 + 1);
  // A call pushes four words before it evaluates its argument. With parameter lists, a frame has one more.
  const std::string nested = "class A extends Object { nat m(nat n) { n; } }\nmain { A a; a = new A(); a.m(a.m(0)); }";
  CHECK(run(nested).peakMemory == 1 + 1 + 1 + 4 + 6);
  CHECK(run(nested, {.hasParameterLists = true}).peakMemory == 1 + 1 + 1 + 4 + 7);
  const auto recursing = [](const std::string& body, const std::string& depth) {
    return run("class A extends Object { nat m(nat n) { " + body + "; if (n == 0) { 0; } else { m(n - 1); }; } }\n" +
               "main { new A().m(" + depth + "); }");
  };
  CHECK(!recursing("0", "10000").dependsOnLayout);
  CHECK(recursing("0", "11000").dependsOnLayout);
  CHECK(!recursing("0", "70000").dependsOnLayout);
  CHECK(recursing("0", "70000").behaviour.haltCode == 77);
  CHECK(recursing("printNat(n)", "70000").dependsOnLayout);
  CHECK(recursing("new A()", "70000").eitherMayRunOut);
  CHECK(run("main { for (0; true; 0) { 0; }; }", {.maxSteps = 100}).behaviour.ending == Ending::TooLong);
}

TEST_CASE("random programs are valid, mostly end well, and survive printing") {
  constexpr std::uint64_t kCount = 360;
  std::uint64_t endedWell = 0;
  std::uint64_t failed = 0;
  for (std::uint64_t seed = 0; seed < kCount; ++seed) {
    GeneratorOptions options{allEditions()[seed % allEditions().size()]};
    if (seed % 10 == 0) options.level = seed % 20 == 0 ? Level::BareMain : Level::Locals;
    if (seed % 4 == 0) changeFeature(options.edition, static_cast<Feature>(seed / 4 % kFeatureNames.size()));
    const GeneratedProgram program = generateProgram(seed, options);
    INFO(seed << "\n" << program.source);
    const Outcome<CheckedProgram> checked = checkSource({"", program.source}, options.edition);
    REQUIRE(checked.value);
    const Behaviour behaviour = reference::evaluate(*checked.value, program.input, runOnLargeStack).behaviour;
    CHECK(behaviour.ending != Ending::TooLong);
    ++(behaviour.ending == Ending::Halted && behaviour.haltCode == 0 ? endedWell : failed);

    const Source printed("", toSource(checked.value->tree, options.edition.precedence));
    const auto treeOf = [&](const Source& source) {
      const std::string dump = compileTo(source, options.edition, Product::Tree).value.value();
      std::vector<std::string> nodes;
      for (const DumpItem& node : readTreeDump(dump)) nodes.push_back(node.text);
      return nodes;
    };
    CHECK((treeOf(printed) == treeOf({"", program.source})));
    const std::string wrong = plantError(seed, std::string(printed.text()), options);
    CHECK(checkSource({"", wrong}, options.edition).diagnostics.all().size() == 1);
  }
  CHECK(endedWell > kCount * 3 / 4);
  CHECK(failed > kCount / 50);
}

TEST_CASE("the reducer keeps only what the fault needs") {
  const Edition edition = findEdition("all").value();
  const auto printsSeven = [&](const std::string& source) {
    const Outcome<CheckedProgram> checked = checkSource({"", source}, edition);
    return checked.value && source.find("pick(") != std::string::npos &&
           reference::evaluate(*checked.value, "", runOnLargeStack, {.maxSteps = 1000}).behaviour.printed ==
               std::vector<Word>{7};
  };
  CHECK(reduce("class A extends Object { nat f; } final class B extends A { nat pick(nat a, nat b) { f = a; b; } }\n"
               "main { nat i; while (i < 3) { i = i + 1; }; printNat(new B().pick(i, 7)); }",
               edition, printsSeven) == "class B extends Object { nat pick() { 0; } }\nmain { printNat(7); }\n");
  const auto hasStray = [](const std::string& source) { return source.find('@') != std::string::npos; };
  CHECK(reduce("main {\n 1;\n 2 @ 3; }", edition, hasStray) == " @ ");
}

}  // namespace djc::grader
