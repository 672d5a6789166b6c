// However the optimiser moves and remakes arithmetic, a row of it must still mark its own operator in the source.
#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "driver/pipeline.h"
#include "support/text.h"
#include "tests/codegen/compile.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

using ast::BinaryOperator;
using Strings = std::vector<std::string>;

bool has(const ListingLine& row, std::string_view text) { return row.text.find(text) != std::string::npos; }

bool marks(const ListingLine& row, const ast::Program& tree, BinaryOperator wanted) {
  return std::ranges::any_of(tree.exprs, [&](const ast::Expr& expr) {
    const auto* binary = std::get_if<ast::Binary>(&expr.node);
    return binary != nullptr && binary->op == wanted && expr.span == row.span;
  });
}

// For a row of IR or of DISM. DISM also adds and subtracts for frames and objects, so only its products can be judged.
bool marksOwnOperator(const ListingLine& row, const ast::Program& tree) {
  const bool isProductInDism = has(row, " mul ") && !has(row, ";") && !row.text.ends_with(" 0");
  if (has(row, "= multiply ") || isProductInDism) return marks(row, tree, BinaryOperator::Times);
  if (has(row, "= subtract ")) return marks(row, tree, BinaryOperator::Minus);
  if (!has(row, "= add ")) return true;
  const std::vector<std::string_view> words = splitWords(row.text, " ,");
  const bool doubles = words.at(3) == words.at(4);  // As `x * 2` does, once it is simplified.
  return marks(row, tree, BinaryOperator::Plus) || (doubles && marks(row, tree, BinaryOperator::Times));
}

// The source of each row of the optimised IR that holds the text, without repeats.
Strings markedBy(const std::string& program, std::string_view text, const CodegenOptions& options = {}) {
  Strings marked;
  for (const ListingLine& row : listIr(checked(program), options)) {
    const std::string source = program.substr(row.span.begin, row.span.end - row.span.begin);
    if (has(row, text) && std::ranges::count(marked, source) == 0) marked.push_back(source);
  }
  std::ranges::sort(marked);
  return marked;
}

TEST_CASE("every arithmetic row marks its own operator") {
  // That pass counts a loop's rounds with arithmetic that the source does not have. It has its own test below.
  const CodegenOptions options{.skippedPasses = {"counting-loops"}};
  int programs = 0;
  for (const std::string_view folder : {"samples", "bench/programs", "tests/cases"}) {
    for (const std::string& path : filesBelow(repositoryPath(folder), ".dj")) {
      const Source source(path, contentsOf(path));
      const std::optional<CheckedProgram> program = checkSource(source, *findEdition("all")).value;
      if (!program) continue;
      ++programs;
      for (const auto& rows : {listIr(*program, {.optimise = false}), listIr(*program, options),
                               listDism(generateCode(*program, options), source)}) {
        for (const ListingLine& row : rows) {
          if (!marksOwnOperator(row, program->tree)) FAIL_CHECK(path << row.text << " marks " << source.text(row.span));
        }
      }
    }
  }
  CHECK(programs > 50);
}

TEST_CASE("an accumulator's arithmetic marks the operator that waited for the call") {
  const auto recursion = [](const std::string& step) {
    return "class C extends Object { nat f(nat n) { if (n < 2) { n; } else { " + step + "; }; } }\n" +
           "main { printNat(new C().f(readNat())); }";
  };
  CHECK(markedBy(recursion("n * f(n - 1)"), "= multiply") == Strings{"n * f(n - 1)"});
  CHECK(markedBy(recursion("f(n - 1) + f(n - 2)"), "= add") == Strings{"f(n - 1) + f(n - 2)"});
}

TEST_CASE("a loop's result marks the operator that it replaces, and its count of rounds the loop's test") {
  const std::string program =
      "main { nat i; nat n; nat sum; n = readNat(); sum = readNat();\n"
      "  for (i = readNat(); i < n; i = i + 1) { sum = sum + 7; }; printNat(sum); }";
  CHECK(markedBy(program, "= subtract") == Strings{"i < n"});
  CHECK(markedBy(program, "= multiply") == Strings{"sum + 7"});
  CHECK(markedBy(program, "= add") == Strings{"sum + 7"});
}

}  // namespace
}  // namespace djc::testing
