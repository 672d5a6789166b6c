// Each stage takes the previous stage's value and returns its own. runStages has them all, in order.
#include "driver/pipeline.h"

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

std::optional<std::string> runStages(const Source& source, const Edition& edition, Product product,
                                     const CodegenOptions& options, Diagnostics& diagnostics) {
  if (product == Product::Tokens) return toTokenDump(source, edition, diagnostics);

  std::optional<ast::Program> tree = parse(source, edition, diagnostics);
  if (!tree) return std::nullopt;
  if (product == Product::Tree) return toTreeDump(*tree, source, edition, diagnostics);
  if (product == Product::TreeDot) return toTreeDot(*tree, edition);

  Declarations declarations = buildSymbolTables(*tree);
  if (product == Product::Symbols) return toSymbolDump(*tree, declarations, edition);

  const std::optional<CheckedProgram> checked =
      check(std::move(*tree), std::move(declarations), source, edition, diagnostics);
  if (!checked) return std::nullopt;
  if (product == Product::Ir) return join(listIr(*checked, options));
  if (product == Product::CfgDot) return toCfgDot(*checked, options);
  if (product == Product::Passes) return toPassesText(*checked, options);

  const CompiledProgram compiled = generateCode(*checked, options);
  return toDismText(compiled, source);
}

}  // namespace

Outcome<std::string> compileTo(const Source& source, const Edition& edition, Product product,
                               const CodegenOptions& options) {
  Outcome<std::string> outcome;
  outcome.value = runStages(source, edition, product, options, outcome.diagnostics);
  return outcome;
}

Outcome<ast::Program> parseSource(const Source& source, const Edition& edition) {
  Outcome<ast::Program> outcome;
  outcome.value = parse(source, edition, outcome.diagnostics);
  return outcome;
}

Outcome<CheckedProgram> checkSource(const Source& source, const Edition& edition) {
  Outcome<CheckedProgram> outcome;
  if (std::optional<ast::Program> tree = parse(source, edition, outcome.diagnostics)) {
    Declarations declarations = buildSymbolTables(*tree);
    outcome.value = check(std::move(*tree), std::move(declarations), source, edition, outcome.diagnostics);
  }
  return outcome;
}

}  // namespace djc
