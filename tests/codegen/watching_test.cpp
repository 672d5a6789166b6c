// What --emit=passes, --emit=ir and --emit=cfg-dot show is what was really compiled.
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string irOf(const CheckedProgram& program, const CodegenOptions& options = {}) {
  std::string text;
  for (const ListingLine& line : listIr(program, options)) text += line.text + "\n";
  return text;
}

}  // namespace

TEST_CASE("a pass is shown only where it changed the code") {
  const CheckedProgram program = checked("main { nat x; x = 6; printNat(x * 7); }");
  CHECK(toPassesText(program, {.shownPass = "ssa"}) ==
        "; after ssa\nmain:\n  v0 = multiply 6, 7\n  print v0\n  halt 0\n");
  CHECK(toPassesText(program, {.shownPass = "simplify"}) == "; after simplify\nmain:\n  print 42\n  halt 0\n");
  CHECK(toPassesText(program, {.shownPass = "hoist"}).empty());
  const std::string all = toPassesText(program, {});
  CHECK(all.starts_with("; after lower\n"));
  CHECK(all.find("; after simplify\n") < all.find("; after registers\n"));
  CHECK(contains(all, "; after registers\n"));
}

TEST_CASE("a pass can be left out") {
  const CheckedProgram program = checked("main { printNat(6 * 7); }");
  CHECK(contains(irOf(program, {.skippedPasses = {"simplify"}}), "multiply 6, 7"));
}

TEST_CASE("a method that fell back is shown unoptimised, with the reason") {
  const CheckedProgram program = checked("main { " + repeated(500, [](const auto& n) { return "nat v" + n + "; "; }) +
                                         repeated(500, [](const auto& n) { return "v" + n + " = readNat(); "; }) +
                                         "if (readNat() == 0) { printNat(0); } else { 0; };" +
                                         repeated(500, [](const auto& n) { return "printNat(v" + n + "); "; }) + "}");
  const std::string note = "Compiled as at -O0, because register allocation found too many values live at once.";
  for (const std::string& text : {irOf(program), toCfgDot(program, {}), toPassesText(program, {})}) {
    CHECK(contains(text, note));
    CHECK(contains(text, "get v499"));
  }
  CHECK_FALSE(contains(irOf(program, {.optimise = false}), "because"));
}

TEST_CASE("a very long name is shortened") {
  const std::string name(10'000, 'A');
  const std::string text = irOf(
      checked("class " + name + " extends Object { nat f; nat m(nat n) { f; } } main { new " + name + "().m(0); }"),
      {.optimise = false});
  CHECK(contains(text, "call " + name.substr(0, 64) + "...1.m "));
  CHECK(text.size() < 1000);
}

}  // namespace djc::testing
