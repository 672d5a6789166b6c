// Traits come from as many stages as a program gets through: its tokens, its tree, its types, and its run.
#include "grader/hunt/traits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "driver/pipeline.h"
#include "grader/hunt/expression_traits.h"
#include "grader/hunt/hunter.h"
#include "lexer/token.h"
#include "support/words.h"

namespace djc::grader {
namespace {

void addTokens(std::string_view text, Traits& traits) {
  // Nearly every program has these, or has them only with another token.
  constexpr auto kUnremarkable =
      std::to_array<std::string_view>({"main", "nat", "extends", "Object", "else", ";", ".", "{", "}", "(", ")"});
  for (const std::string_view token : roughTokens(text)) {
    if (std::ranges::count(kUnremarkable, token) > 0) continue;
    if (std::ranges::count(kTokens, token, &TokenInfo::spelling) > 0) traits.insert(traitOfSpelling(token));
    if (token.find('_') != std::string_view::npos) traits.insert({Suspicion::Detail, "`_` in a name"});
  }
}

bool hidesAField(const MethodInfo& method, const SymbolTables& symbols) {
  return method.owner && std::ranges::any_of(symbols.fields, [&](const FieldInfo& field) {
           return symbols.isSubclass(*method.owner, field.owner) &&
                  std::ranges::count(method.variables, field.name, &VariableInfo::name) > 0;
         });
}

// A checker may forget to look into some part of an `if` or a loop, and so miss every kind of error there.
void addContexts(const ast::Program& tree, Span error, Traits& traits) {
  const auto addIfWithin = [&](ast::ExprId first, ast::ExprId last, std::string_view place) {
    if (tree[first].span.begin > error.begin || error.end > tree[last].span.end) return;
    traits.insert({Suspicion::Context, fmt::format("an error in {}", place)});
  };
  const auto addIfInBlock = [&](ast::ExprList block, std::string_view place) {
    addIfWithin(tree[block].front(), tree[block].back(), place);
  };
  for (const ast::Expr& expr : tree.exprs) {
    if (const auto* choice = std::get_if<ast::If>(&expr.node)) {
      addIfInBlock(choice->thenBlock, "the first branch of an `if`");
      addIfInBlock(choice->elseBlock, "the second branch of an `if`");
    } else if (const auto* loop = std::get_if<ast::For>(&expr.node)) {
      addIfWithin(loop->start, loop->start, "the start of a `for`");
      addIfWithin(loop->step, loop->step, "the step of a `for`");
      addIfInBlock(loop->body, "the body of a `for`");
    } else if (const auto* other = std::get_if<ast::While>(&expr.node)) {
      addIfInBlock(other->body, "the body of a `while`");
    }
  }
}

// What tells one kind of error from another. For a syntax error, that is the part of the message that quotes no name.
std::string kindOf(Stage stage, const Diagnostic& error) {
  if (stage == Stage::Check) return fmt::format("breaking the rule `{}`", error.rule);
  if (stage == Stage::Lex) return "an illegal character";
  return fmt::format("the error \"{}\"", error.message.substr(0, error.message.find(", found")));
}

Traits traitsOfText(const std::string& text, const Edition& edition) {
  Traits traits;
  const auto add = [&](ast::ExprId, const Trait& trait) { traits.insert(trait); };
  const Source source("", text);
  addTokens(text, traits);
  if (const std::optional<CheckedProgram> checked = checkSource(source, edition).value) {
    traits.merge(traitsOfDeclarations(*checked));
    visitExpressionTraits(checked->tree, &*checked, add);
  } else if (const std::optional<ast::Program> tree = parseSource(source, edition).value) {
    visitExpressionTraits(*tree, nullptr, add);
  }
  return traits;
}

}  // namespace

Traits commonTraits(const Traits& one, const Traits& other) {
  Traits common;
  std::set_intersection(one.begin(), one.end(), other.begin(), other.end(), std::inserter(common, common.end()));
  return common;
}

Traits traitsOfDeclarations(const CheckedProgram& program) {
  Traits traits;
  const SymbolTables& symbols = program.symbols;
  const auto addIf = [&](bool isSo, Suspicion suspicion, std::string_view name) {
    if (isSo) traits.insert({suspicion, std::string(name)});
  };
  for (const ClassId id : symbols.classes.ids()) {
    if (symbols.classes[id].isFinal) traits.insert(traitOfSpelling("final"));
    const ClassId parent = symbols.classes[id].superclass.value_or(kObjectClass);
    addIf(parent != kObjectClass, Suspicion::Construct, "a subclass");
    addIf(parent > id, Suspicion::Detail, kEarlySubclass);
    addIf(symbols.classes[parent].superclass > kObjectClass, Suspicion::Detail, "a subclass of a subclass");
  }
  if (symbols.staticCount > 0) traits.insert(traitOfSpelling("static"));
  addIf(!symbols.fields.empty(), Suspicion::Scaffold, "a field");
  for (const MethodInfo& method : symbols.methods) {
    const bool hasLocals = method.variables.size() > method.parameterCount;
    addIf(hasLocals && !method.owner, Suspicion::Scaffold, "a local of `main`");
    if (!method.owner) continue;
    traits.insert({Suspicion::Scaffold, "a method"});
    if (method.isFinal) traits.insert(traitOfSpelling("final"));
    addIf(hasLocals, Suspicion::Detail, kMethodLocal);
    addIf(method.overrides.has_value(), Suspicion::Detail, "an override");
    addIf(hidesAField(method, symbols), Suspicion::Detail, kHiddenField);
    addIf(program.types[program.tree[method.body].back()] != method.result, Suspicion::Detail, kSubtypeResult);
  }
  return traits;
}

Traits traitsOfError(const Question& question) {
  const std::optional<Stage> stage = stageOf(question);
  if (!stage || !question.error) return {};
  Traits traits = {{Suspicion::Scaffold, fmt::format("an error at the {} stage", nameOf(*stage))},
                   {Suspicion::Detail, kindOf(*stage, *question.error)}};
  if (const auto tree = parseSource({"", question.asked.source}, question.edition).value) {
    addContexts(*tree, question.error->span, traits);
  }
  return traits;
}

Traits traitsOf(const Question& question) {
  Traits traits = traitsOfText(question.asked.source, question.edition);
  traits.merge(traitsOfError(question));
  const auto* run = std::get_if<reference::Behaviour>(&question.answer);
  if (run != nullptr && run->haltCode != 0) {
    traits.insert({Suspicion::Detail, fmt::format("halting with code {}", run->haltCode)});
  }
  return traits;
}

std::vector<ast::ExprId> expressionsWith(const Traits& traits, const CheckedProgram& program) {
  std::set<ast::ExprId> found;
  visitExpressionTraits(program.tree, &program, [&](ast::ExprId id, const Trait& trait) {
    if (traits.contains(trait)) found.insert(id);
  });
  return {found.begin(), found.end()};
}

}  // namespace djc::grader
