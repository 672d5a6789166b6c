// The rows that the explorer and the playground show. tests/browser/ looks at the pages themselves.
#include "editor/explorer/listings.h"

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "codegen/course/stack_machine.h"
#include "driver/pipeline.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

using Json = nlohmann::json;
using Numbers = std::vector<std::size_t>;
using Strings = std::vector<std::string>;

constexpr std::string_view kSquare = "main {\n  nat n;\n  n = readNat();\n  printNat(n *\n    n);\n}\n";

Edition edition() { return *findEdition("all"); }
Source sourceOf(std::string_view text) { return {"test.dj", std::string(text)}; }

Json listingOf(std::string_view text, const std::string& id, const CodegenOptions& options = {}) {
  return editor::describeListings(sourceOf(text), edition(), options, Strings{id}).at(0);
}

Strings rowsOf(const Json& listing) {
  const Source text = sourceOf(listing.at("text").get<std::string>());
  Strings rows;
  for (std::uint32_t line = 1; line <= text.lineCount(); ++line) rows.emplace_back(text.text(text.spanOfLine(line)));
  return rows;
}

// The span of the last row that holds the text.
Numbers spanOf(const Json& listing, std::string_view text) {
  const Strings rows = rowsOf(listing);
  const auto spans = listing.at("spans").get<Numbers>();
  REQUIRE(spans.size() == 4 * rows.size());
  Numbers span;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].find(text) != std::string::npos) span.assign(&spans[4 * row], &spans[4 * row] + 4);
  }
  return span;
}

TEST_CASE("a row of each listing has the whole of its expression, over however many lines") {
  const Numbers product{4, 11, 5, 5};
  CHECK(spanOf(listingOf(kSquare, "tree"), "TIMES_EXPR") == product);
  CHECK(spanOf(listingOf(kSquare, "stack"), " mul ") == product);
  CHECK(spanOf(listingOf(kSquare, "ir"), "multiply") == product);
  CHECK(spanOf(listingOf(kSquare, "optimised"), "multiply") == product);
  CHECK(spanOf(listingOf(kSquare, "passes", {.shownPass = "ssa"}), "multiply v") == product);
  CHECK(spanOf(listingOf(kSquare, "passes", {.shownPass = "registers"}), "multiply r") == product);
  CHECK(spanOf(listingOf(kSquare, "dism"), "  mul ") == product);
  CHECK(spanOf(listingOf(kSquare, "dism"), "; Register 0") == Numbers{0, 0, 0, 0});
  CHECK(spanOf(listingOf(kSquare, "tokens"), "TIMES") == Numbers{4, 13, 4, 14});
  CHECK(spanOf(listingOf(kSquare, "symbols"), "local n") == Numbers{2, 6, 2, 7});
}

TEST_CASE("listings are what --emit prints") {
  const auto emitted = [](Product product) { return *compileTo(sourceOf(kSquare), edition(), product).value; };
  const auto listed = [](const std::string& id) { return listingOf(kSquare, id).at("text").get<std::string>() + "\n"; };
  CHECK(listed("symbols") == emitted(Product::Symbols));
  CHECK(listed("optimised") == emitted(Product::Ir));
  CHECK(listed("passes") == emitted(Product::Passes));
  CHECK(listed("dism") == emitted(Product::Dism));
}

TEST_CASE("the listing of one pass still names all that changed something") {
  const auto names = listingOf(kSquare, "passes", {.shownPass = "ssa"}).at("passes").get<Strings>();
  CHECK(names.front() == "lower");
  CHECK(std::ranges::count(names, "registers") == 1);
  CHECK(std::ranges::count(names, "hoist") == 0);
}

TEST_CASE("a listing of DISM gives the row of each address") {
  const std::string program =
      "class LongName extends Object { nat twice(nat n) { if (n < 1) { 0; } else { twice(n - 1) + 2; }; } }\n"
      "main { printNat(new LongName().twice(readNat())); }\n";
  const CheckedProgram checked = *checkSource(sourceOf(program), edition()).value;
  const auto expectRowsOf = [&](const std::string& id, const CompiledProgram& compiled) {
    const Json listing = listingOf(program, id, {.optimise = false});
    const Strings rows = rowsOf(listing);
    const auto instructions = listing.at("instructions").get<Numbers>();
    REQUIRE(instructions.size() == compiled.program.code.size());
    for (std::size_t address = 0; address < instructions.size(); ++address) {
      const std::string name(dism::infoOf(compiled.program.code[address].opcode).name);
      CHECK(rows.at(instructions[address]).find(" " + name + " ") != std::string::npos);
    }
  };
  expectRowsOf("dism", generateCode(checked, {.optimise = false}));
  expectRowsOf("stack", course::generate(checked, edition()).compiled);
}

TEST_CASE("an error blocks only the listings that come after it") {
  const auto blockedBy = [](std::string_view text) {
    const Strings all{"source", "tokens", "tree", "symbols", "stack", "ir", "optimised", "passes", "dism"};
    Strings blocked;
    for (const Json& listing : editor::describeListings(sourceOf(text), edition(), {}, all)) {
      if (listing.contains("blocked")) blocked.push_back(listing.at("id"));
    }
    return blocked;
  };
  CHECK(blockedBy(kSquare).empty());
  CHECK(blockedBy("main { missing; }") == Strings{"stack", "ir", "optimised", "passes", "dism"});
  for (const std::string_view text : {"main { 1 + ; }", "", "\xFF\xFE m \x01"}) {
    CHECK(blockedBy(text) == Strings{"tree", "symbols", "stack", "ir", "optimised", "passes", "dism"});
  }
  CHECK_THROWS_AS(listingOf(kSquare, "assembly"), std::invalid_argument);
}

TEST_CASE("a listing's columns count as an editor's do") {
  const Json tokens = listingOf("\xEF\xBB\xBFmain {\r\n\U0001F600 x }", "tokens");
  CHECK(spanOf(tokens, "MAIN") == Numbers{1, 0, 1, 4});
  CHECK(spanOf(tokens, "ILLEGAL(\U0001F600)") == Numbers{2, 0, 2, 2});
  CHECK(spanOf(tokens, "ID(x)") == Numbers{2, 3, 2, 4});
}

}  // namespace
}  // namespace djc::testing
