// Translation is a chain of small passes. First the names are made fit for the new edition. The program is then read in
// an edition that has the constructs of both, and each pass takes away one that the new edition lacks.
//
// No pass is trusted: at the end the reference judges both programs, and a result that differs is thrown away.
#include "reference/translator/translator.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "codegen/debug_info.h"
#include "driver/pipeline.h"
#include "reference/translator/passes.h"

namespace djc::reference {
namespace {

struct Pass {
  Feature removes;
  std::string (*run)(const Source&, const Edition&);
};

constexpr auto kPasses = std::to_array<Pass>({
    {Feature::Final, removeFinal},
    {Feature::Assert, removeAssert},
    {Feature::For, replaceForByWhile},
    {Feature::While, replaceWhileByFor},
    {Feature::Less, replaceLessByGreater},
    {Feature::Greater, replaceGreaterByLess},
    {Feature::And, replaceAndByOr},
    {Feature::Or, replaceOrByAnd},
    {Feature::ParameterLists, removeParameterLists},
    {Feature::Bool, replaceBoolsByNats},
});

// No chain of passes makes one expression into as many as this.
constexpr std::uint64_t kMostSlowdown = 100;

using Verdict = Outcome<CheckedProgram>;

bool parses(const Verdict& verdict) { return verdict.diagnostics.empty() || verdict.stage() == Stage::Check; }

std::string rewriteTree(const Source& source, const Edition& from, const Edition& to) {
  TextEditor editor(source, from);
  respellWords(editor, to);
  std::string text = editor.result();

  // Bools are not added yet, because they change the types of what is already there.
  Edition both = from;
  both.features |= to.features & ~bitOf(Feature::Bool) & ~bitOf(Feature::ObjectKeyword);
  const auto apply = [&](const auto& pass) {
    const Source current("", text);
    if (parseSource(current, both).diagnostics.empty()) text = pass(current, both);
  };
  for (const Pass& pass : kPasses) {
    if (!from.has(pass.removes) || to.has(pass.removes)) continue;
    apply(pass.run);
    both.features &= ~bitOf(pass.removes);
  }
  if (to.has(Feature::Bool) && !from.has(Feature::Bool)) {
    apply(introduceBools);
    both.features |= bitOf(Feature::Bool);
  }
  if (to.precedence != from.precedence) {
    apply([&](const Source& current, const Edition& edition) {
      return parenthesiseFor(to.precedence, current, edition);
    });
  }
  return text;
}

// Nothing else in DJ does what these do, and a program that has one is most likely there to test it.
std::optional<std::string_view> findUntranslatable(const Source& source, const Edition& from, const Edition& to) {
  for (const Token& token : tokensOf(source.text(), from)) {
    if (token.kind != TokenKind::Static && token.kind != TokenKind::InstanceOf) continue;
    if (!to.has(*infoOf(token.kind).feature)) return infoOf(token.kind).spelling;
  }
  return std::nullopt;
}

std::set<std::string_view> brokenRules(const Verdict& verdict) {
  std::set<std::string_view> rules;
  for (const Diagnostic& error : verdict.diagnostics.all()) rules.insert(error.rule);
  return rules;
}

// If the old run was cut short, the new one may have got further or less far.
bool agree(const Behaviour& old, const Behaviour& now) {
  if (old.ending != Ending::TooLong) return old == now;
  return firstDifference(old, now) == std::min(old.printed.size(), now.printed.size());
}

Translation refusal(const Verdict& verdict) {
  if (verdict.diagnostics.empty()) return {.obstacle = "its error is no error in the new edition"};
  return {.obstacle = "it would be rejected for another reason: " + verdict.diagnostics.all().front().message};
}

// The reason for a lexical or syntax error is the token at which the compiler stops.
Translation translateBroken(const Source& source, const Verdict& before, const Edition& from, const Edition& to) {
  TextEditor editor(source, from);
  respellBrokenProgram(editor, from, to);
  std::string text = editor.result();
  const Verdict after = checkSource({"", text}, to);
  const auto culpritOf = [](const Verdict& verdict) { return verdict.diagnostics.all().front().culprit.begin; };
  const bool isSame =
      !parses(after) && after.stage() == before.stage() && culpritOf(after) == editor.offsetInResult(culpritOf(before));
  return isSame ? Translation{std::move(text)} : refusal(after);
}

}  // namespace

Translation translate(const Source& source, std::string_view input, const Edition& from, const Edition& to,
                      StackProvider onFreshStack) {
  if (from.features == to.features && from.underscores == to.underscores && from.precedence == to.precedence) {
    return {std::string(source.text())};
  }
  const Verdict before = checkSource(source, from);
  if (!parses(before)) return translateBroken(source, before, from, to);
  if (const auto word = findUntranslatable(source, from, to)) return {.obstacle = fmt::format("it uses `{}`", *word)};

  std::string text = rewriteTree(source, from, to);
  const Verdict after = checkSource({"", text}, to);
  if (!parses(after) || brokenRules(after) != brokenRules(before)) return refusal(after);
  if (!before.diagnostics.empty() || text == source.text()) return {std::move(text)};

  const Evaluation run = evaluate(*before.value, input, onFreshStack);
  const Behaviour& old = run.behaviour;
  const std::uint64_t steps = old.ending == Ending::TooLong ? run.steps : run.steps * kMostSlowdown;
  const Behaviour now = evaluate(*after.value, input, onFreshStack, {.maxSteps = steps}).behaviour;
  if (agree(old, now)) return {std::move(text)};
  if (old.haltCode == static_cast<Word>(HaltCode::AssertFailed) && !to.has(Feature::Assert))
    return {.obstacle = "it fails an `assert`"};
  const std::size_t focus = firstDifference(old, now);
  return {.obstacle = fmt::format("it {}, but its translation {}", describe(old, focus), describe(now, focus))};
}

}  // namespace djc::reference
