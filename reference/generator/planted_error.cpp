// Makes one random change to a valid program, and keeps it if the reference then finds exactly one error. A change is
// a slip in the tokens, a wrong expression, or a wrong declaration of the kinds that a checker must catch.
#include <array>

#include "driver/pipeline.h"
#include "reference/generator/generator.h"
#include "reference/generator/random.h"
#include "support/words.h"

namespace djc::reference {
namespace {

// Those that are right in an edition, or wrong in two ways, are sifted out by the reference.
constexpr auto kWrongClasses = std::to_array<std::string_view>({
    "class P extends Object { } class P extends Object { }",
    "class Object extends Object { }",
    "class P extends Missing { }",
    "class P extends P { }",
    "class P extends Q { } class Q extends R { } class R extends P { }",
    "class P extends Object { Missing x; }",
    "class P extends Object { nat x; P x; }",
    "class P extends Object { static nat x; nat x; }",
    "class P extends Object { static Missing x; }",
    "class P extends Object { nat x; } class Q extends P { } class R extends Q { nat x; }",
    "class R extends P { static nat x; } class P extends Object { nat x; }",
    "class P extends Object { nat m(nat a) { 0; } nat m(P a) { 0; } }",
    "class P extends Object { nat m(Missing a) { 0; } }",
    "class P extends Object { Missing m(nat a) { null; } }",
    "class P extends Object { nat m(nat a) { Missing b; 0; } }",
    "class P extends Object { nat m(nat a) { nat a; 0; } }",
    "class P extends Object { nat m(nat a) { nat b; P b; 0; } }",
    "class P extends Object { nat m(nat a, nat a) { 0; } }",
    "class P extends Object { nat m(nat a) { this; } }",
    "class P extends Object { P m(nat a) { new Object(); } }",
    "class P extends Object { nat m(nat a) { m(null); } }",
    "class P extends Object { nat m(P a) { m(new Object()); } }",
    "class P extends Object { nat m(nat a) { m(a, a); } }",
    "class P extends Object { nat m(nat a) { 0; } nat n(nat b) { a; } }",
    "class P extends Object { nat m(nat a) { x; } } class Q extends P { nat x; }",
    "class P extends Object { nat x; nat m(nat a) { P.x; } }",
    "class P extends Object { nat m(nat a) { 0; } } class Q extends P { nat m(P a) { 0; } }",
    "class P extends Object { P m(nat a) { this; } } class Q extends P { } class R extends Q { R m(nat a) { this; } }",
    "class P extends Object { nat m(Q a) { 0; } } class Q extends P { nat m(P a) { 0; } }",
    "class P extends Object { nat m(Q a) { a == this; 0; } } class Q extends Object { }",
    "class P extends Object { Q m(Q a) { if (0 == 0) { a; } else { this; }; } } class Q extends P { }",
    "class P extends Object { nat m(nat a) { 0; } nat x; }",
    "final class P extends Object { } class Q extends P { }",
    "class P extends Object { final nat m(nat a) { 0; } } class Q extends P { nat m(nat a) { 1; } }",
});

constexpr auto kWrongExpressions = std::to_array<std::string_view>({
    "missing",
    "missing = 0",
    "missing(0)",
    "new Missing()",
    "this",
    "null.x",
    "null.m(0)",
    "(0).x",
    "new Object().x",
    "new Object().m(0)",
    "1 + null",
    "null * 1",
    "new Object() - 1",
    "1 + true",
    "0 == null",
    "0 == false",
    "null < 1",
    "1 > null",
    "!null",
    "!1",
    "1 && 1",
    "null || 1",
    "printNat(null)",
    "printNat(true)",
    "0 instanceof Object",
    "null instanceof Missing",
    "assert null",
    "if (null) { 0; } else { 0; }",
    "if (1) { 0; } else { 0; }",
    "if (0 == 0) { 0; } else { null; }",
    "if (0 == 0) { 0; } else { true; }",
    "if (0 == 0) { 0; }",
    "if (0 == 0) { } else { 0; }",
    "for (0; null; 0) { 0; }",
    "for (0; 0; 0) { 0; }",
    "while (null) { 0; }",
    "0 == 0 == 0",
    "0 < 1 < 2",
    "2 > 1 > 0",
    "readNat(0)",
    "printNat()",
    "-1",
    "(0) = 1",
});

constexpr auto kStrayTokens =
    std::to_array<std::string_view>({"@", "#", "$", "%", "/", "&", "|", "[", "\"", "?",    ":",
                                     "_", ",", ">", "<", ";", ")", "{", ".", "=",  "else", "nat"});

std::string changeOnePlace(Random& random, const std::string& source, const std::vector<std::string_view>& tokens,
                           Level level) {
  const std::string_view token = random.pick(tokens);
  const auto at = static_cast<std::size_t>(token.data() - source.data());
  const auto replaced = [&](std::string_view text) { return std::string(source).replace(at, token.size(), text); };
  switch (random.below(10)) {
    case 0: return replaced("");
    case 1: return replaced(fill("$0 $1", {std::string(random.pick(kStrayTokens)), std::string(token)}));
    case 2: return replaced(random.pick({"null", "this", "0", "true", "missing"}));
    case 3:
    case 4: return replaced(random.pick(tokens));
    case 5:
    case 6: return level == Level::Classes ? std::string(random.pick(kWrongClasses)) + "\n" + source : source;
    default: {
      const std::size_t lineEnd = source.find(";\n", at);
      if (lineEnd == std::string::npos) return source;
      return std::string(source).insert(lineEnd + 2, std::string(random.pick(kWrongExpressions)) + ";\n");
    }
  }
}

}  // namespace

std::string plantError(std::uint64_t seed, const std::string& source, const GeneratorOptions& options) {
  Random random(seed);
  const std::vector<std::string_view> tokens = roughTokens(source);
  // Most changes of a token break the syntax, so the stage is chosen first.
  const Stage wanted = random.pick(
      {Stage::Lex, Stage::Parse, Stage::Parse, Stage::Check, Stage::Check, Stage::Check, Stage::Check, Stage::Check});
  constexpr int kAttemptsAtThatStage = 200;
  for (int attempt = 0;; ++attempt) {
    std::string changed = changeOnePlace(random, source, tokens, options.level);
    const Outcome<CheckedProgram> checked = checkSource({"", changed}, options.edition);
    if (checked.diagnostics.all().size() == 1 && (checked.stage() == wanted || attempt > kAttemptsAtThatStage)) {
      return changed;
    }
  }
}

}  // namespace djc::reference
