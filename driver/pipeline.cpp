// Each stage takes the previous stage's value and returns its own. runStages has them all, in order.
#include "driver/pipeline.h"

#include <utility>

#include "driver/edition_advice.h"
#include "lexer/token_dump.h"
#include "parser/parser.h"
#include "parser/tree_dump.h"
#include "typecheck/checker.h"
#include "typecheck/symbol_dump.h"

namespace djc {
namespace {

std::string join(const std::vector<ListingLine>& lines) {
  std::string text;
  for (const ListingLine& line : lines) text.append(line.text).append("\n");
  return text;
}

// Nothing after an error.
std::optional<ast::Program> runParser(const Source& source, const Edition& edition, Diagnostics& diagnostics) {
  ast::Program tree = parse(source, edition, diagnostics);
  if (!diagnostics.empty()) return std::nullopt;
  return tree;
}

CheckedProgram checkAndWarn(ast::Program tree, const Source& source, const Edition& edition, WarningOptions warnings,
                            Diagnostics& diagnostics) {
  Declarations declarations = buildSymbolTables(tree);
  CheckedProgram checked = check(std::move(tree), std::move(declarations), source, edition, diagnostics);
  if (diagnostics.empty()) diagnostics = findWarnings(checked, source, warnings);
  return checked;
}

std::optional<std::string> runStages(const Source& source, const Edition& edition, Product product,
                                     const CodegenOptions& options, WarningOptions warnings, Diagnostics& diagnostics) {
  if (product == Product::Tokens) return toTokenDump(source, edition, diagnostics);

  std::optional<ast::Program> tree = runParser(source, edition, diagnostics);
  if (!tree) return std::nullopt;
  if (product == Product::Tree) return toTreeDump(*tree, source, edition, diagnostics);
  if (product == Product::TreeDot) return toTreeDot(*tree, edition);
  if (product == Product::Symbols) return toSymbolDump(*tree, buildSymbolTables(*tree), edition);

  const CheckedProgram checked = checkAndWarn(std::move(*tree), source, edition, warnings, diagnostics);
  if (diagnostics.hasErrors()) return std::nullopt;
  if (product == Product::Ir) return join(listIr(checked, options));
  if (product == Product::CfgDot) return toCfgDot(checked, options);
  if (product == Product::Passes) return toPassesText(checked, options);

  const CompiledProgram compiled = generateCode(checked, options);
  return toDismText(compiled, source);
}

}  // namespace

Outcome<std::string> compileTo(const Source& source, const Edition& edition, Product product,
                               const CodegenOptions& options, WarningOptions warnings) {
  Outcome<std::string> outcome;
  outcome.value = runStages(source, edition, product, options, warnings, outcome.diagnostics);
  adviseOnEditions(outcome.diagnostics, source, edition);
  return outcome;
}

Outcome<ast::Program> parseSource(const Source& source, const Edition& edition) {
  Outcome<ast::Program> outcome;
  outcome.value = runParser(source, edition, outcome.diagnostics);
  adviseOnEditions(outcome.diagnostics, source, edition);
  return outcome;
}

Outcome<CheckedProgram> checkSource(const Source& source, const Edition& edition, WarningOptions warnings) {
  Outcome<CheckedProgram> outcome;
  if (std::optional<ast::Program> tree = runParser(source, edition, outcome.diagnostics)) {
    CheckedProgram checked = checkAndWarn(std::move(*tree), source, edition, warnings, outcome.diagnostics);
    if (!outcome.diagnostics.hasErrors()) outcome.value = std::move(checked);
  }
  adviseOnEditions(outcome.diagnostics, source, edition);
  return outcome;
}

Analysis analyse(const Source& source, const Edition& edition, WarningOptions warnings) {
  Analysis analysis;
  ast::Program tree = parse(source, edition, analysis.diagnostics);
  if (analysis.diagnostics.empty()) {
    analysis.program = checkAndWarn(std::move(tree), source, edition, warnings, analysis.diagnostics);
  } else {
    const bool reachesLastBrace =
        !tree.main.span.empty() && source.text().find('}', tree.main.span.end) == std::string_view::npos;
    if (!reachesLastBrace) tree = salvage(source, edition);
    // What the checker finds wrong with a broken tree is mostly an echo of the syntax errors, so it is not reported.
    Diagnostics unheard = Diagnostics::muted();
    analysis.program = checkAndWarn(std::move(tree), source, edition, {}, unheard);
  }
  adviseOnEditions(analysis.diagnostics, source, edition);
  return analysis;
}

}  // namespace djc
