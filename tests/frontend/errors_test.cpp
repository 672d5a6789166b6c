// The full text of every error, the limits, and recovery from any damage.
#include <fmt/format.h>

#include <random>

#include "platform/stack.h"
#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"
#include "tests/harness/shared.h"

namespace djc::testing {
namespace {

// Removes and returns what comes before the mark, and removes the mark.
std::string takeUntil(std::string& text, std::string_view mark) {
  const std::size_t end = std::min(text.find(mark), text.size());
  std::string taken = text.substr(0, end);
  text.erase(0, end + mark.size());
  return taken;
}

// A case in messages/ is `=== title`, a program, `---` with any options, and its errors. A blank line parts cases.
TEST_CASE("each error has its full text") {
  const std::vector<std::string> files = filesBelow("tests/frontend/messages", ".txt");
  REQUIRE_FALSE(files.empty());
  for (const std::string& file : files) {
    std::string text = contentsOf(file);
    while (!text.empty()) {
      const std::string title = takeUntil(text, "\n");
      const std::string program = takeUntil(text, "---");
      const std::string flags = takeUntil(text, "\n");
      const std::string expected = takeUntil(text, "\n=== ");
      INFO(file << ": " << title);
      CHECK_FALSE(expected.empty());
      CHECK(errorsIn(program, flags) == expected);
    }
  }
}

TEST_CASE("each stage stops at the limit on errors") {
  const std::string mistake = GENERATE(as<std::string>(), "$;\n", "1 1;\n", "!1;\n", "/* */\n", "f();\n");
  const std::string errors = errorsIn("main {\n" + repeat(mistake, 1000) + "0; }");
  CHECK(errors.find("test.dj:51:") != std::string::npos);
  CHECK(errors.find("test.dj:52:") == std::string::npos);
  CHECK(errors.ends_with("test.dj: note: too many errors; stopped after 50\n"));
  CHECK(errorsIn("main {\n" + repeat(mistake, 50) + "0; }").find("too many") == std::string::npos);
}

TEST_CASE("a tree may be as deep as the limit and no deeper") {
  using Nest = std::pair<std::string, std::string>;
  const Nest nest =
      GENERATE(Nest{"", "+1"}, Nest{"1+(", ")"}, Nest{"n=", ""}, Nest{"printNat(", ")"}, Nest{"c.f(", ")"},
               Nest{"if (true) { 0; } else { 0; ", "; }"}, Nest{"for (0; false; 0) { 0; ", "; }"});
  const auto nested = [&](std::size_t count) {
    return "class C extends Object { nat f(nat n) { n; } } main { nat n; C c; " + repeat(nest.first, count) + "1" +
           repeat(nest.second, count) + "; }";
  };
  CHECK(verdictOn(nested(kTreeDepthLimit - 1)) == "ok");
  CHECK(dumpOf(Product::TreeDot, nested(kTreeDepthLimit - 1)).starts_with("digraph"));
  CHECK(verdictOn(nested(kTreeDepthLimit)) == "parse 1");
}

TEST_CASE("nesting that never ends is refused") {
  CHECK(errorsIn("main {\n" + repeat("(\n", 1'000'000)) ==
        "test.dj:239998:1: error: this expression is nested or chained more deeply than the limit of 20000 levels\n"
        "239998 | (\n"
        "       | ^\n"
        "      = help: split it up, and keep the parts in variables\n");
}

TEST_CASE("a method has at most 255 parameters") {
  const auto errorsWith = [](int count) {
    std::string text = "class C extends Object { nat m(\nnat p0";
    for (int index = 1; index < count; ++index) text += ", nat p" + std::to_string(index);
    const Source source("test.dj", text + ") { 0; } } main { 0; }");
    return reportAsText(checkSource(source, *findEdition("all")).diagnostics, source, false);
  };
  CHECK(errorsWith(255).empty());
  CHECK(errorsWith(256) ==
        "test.dj:1:30: error: this method has more parameters than the limit of 255\n"
        "    1 | class C extends Object { nat m(\n"
        "      |                              ^\n"
        "      = help: pass them in an object\n");
}

TEST_CASE("a tree dump that would be enormous is refused") {
  const Source source("test.dj", "main {\n" + repeat("1\n" + repeat("+1", 19'000) + ";\n", 2) + "}");
  CHECK(reportAsText(compileTo(source, defaultEdition(), Product::Tree).diagnostics, source, false) ==
        "test.dj:2:1: error: the dump of this tree would be larger than the limit of 1 GB\n"
        "    2 | 1\n"
        "      | ^\n"
        "      = help: --emit=ast-dot does not indent, and has no such limit\n");
}

TEST_CASE("long bodies and deep inheritance are accepted") {
  CHECK(verdictOn("main { " + repeat("1;", 100'000) + "}") == "ok");
  std::string classes = "class C0 extends Object { nat first; }";
  for (int index = 1; index <= 20'000; ++index) classes += fmt::format("class C{} extends C{} {{ }}", index, index - 1);
  CHECK(verdictOn(classes + "main { C0 c; c = new C20000(); new C20000().first; }") == "ok");
}

TEST_CASE("a damaged program gets errors that lie within it") {
  std::mt19937 random(7);
  for (const std::string& file : filesBelow("samples", ".dj")) {
    const std::string original = contentsOf(file);
    for (int round = 0; round < 200; ++round) {
      std::string text = original;
      for (int edit = 0; edit < 3; ++edit) {
        const std::string piece = original.substr(random() % original.size(), random() % 8);
        const std::size_t place = random() % text.size();
        text.replace(place, random() % 8, piece);
      }
      const Source source(file, text);
      const auto outcome = checkSource(source, allEditions()[random() % allEditions().size()]);
      REQUIRE(outcome.value.has_value() == outcome.diagnostics.empty());
      for (const Diagnostic& error : outcome.diagnostics.all()) {
        REQUIRE((error.span.begin <= error.span.end && error.span.end <= text.size()));
        REQUIRE((error.stage == Stage::Check || source.lineOf(error.culprit.begin) == source.lineOf(error.span.begin)));
        REQUIRE(error.message.find("expected ,") == std::string::npos);
      }
    }
  }
}

TEST_CASE("each edition's good11.dj has the tree that its comment shows") {
  SKIP_WITHOUT_SHARED();
  const std::string year = GENERATE(as<std::string>(), "2021", "2023", "2024");
  std::string text = contentsOf("../shared/course-suite/" + year + "/good11.dj");
  const auto tidy = [](std::string line) {
    std::erase(line, ' ');
    if (const std::size_t value = line.find("FALSE_LITERAL_EXPR(0)"); value != std::string::npos) {
      line.erase(line.find('(', value), 3);
    }
    return line + "\n";
  };
  std::string dump = dumpOf(Product::Tree, text, "--edition=" + year);
  std::string actual;
  while (!dump.empty()) actual += tidy(takeUntil(dump, "\n"));
  std::string expected;
  takeUntil(text, "should be:\n");
  while (text.starts_with("//")) expected += tidy(takeUntil(text, "\n").substr(2));
  REQUIRE_FALSE(expected.empty());
  CHECK(actual.ends_with(expected));
}

}  // namespace
}  // namespace djc::testing
