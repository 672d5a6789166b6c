// Each stage takes the previous stage's value and returns its own.
#include "driver/pipeline.h"

#include "lexer/token_dump.h"
#include "parser/parser.h"
#include "parser/tree_dump.h"
#include "support/files.h"
#include "typecheck/checker.h"
#include "typecheck/symbol_dump.h"

namespace djc {
namespace {

// Parses, and if that succeeds goes on to `next`.
template <typename Value>
Outcome<Value> afterParsing(const Source& source, const Edition& edition, const auto& next) {
  Outcome<Value> outcome;
  std::optional<ast::Program> tree = parse(source, edition, outcome.diagnostics);
  if (tree) outcome.value = next(*tree, outcome.diagnostics);
  return outcome;
}

}  // namespace

Source readSource(const std::string& path) {
  return {path == kStandardStream ? "<stdin>" : path, readFile(path, kSourceSizeLimit)};
}

Outcome<ast::Program> parseSource(const Source& source, const Edition& edition) {
  return afterParsing<ast::Program>(source, edition, [](ast::Program& tree, Diagnostics&) { return std::move(tree); });
}

Outcome<CheckedProgram> checkSource(const Source& source, const Edition& edition) {
  return afterParsing<CheckedProgram>(source, edition, [&](ast::Program& tree, Diagnostics& diagnostics) {
    Declarations declarations = buildSymbolTables(tree);
    return check(std::move(tree), std::move(declarations), source, edition, diagnostics);
  });
}

Outcome<std::string> dumpTokens(const Source& source, const Edition& edition) {
  Outcome<std::string> outcome;
  outcome.value = toTokenDump(source, edition, outcome.diagnostics);
  return outcome;
}

Outcome<std::string> dumpTree(const Source& source, const Edition& edition) {
  return afterParsing<std::string>(source, edition, [&](const ast::Program& tree, Diagnostics& diagnostics) {
    return toTreeDump(tree, source, edition, diagnostics);
  });
}

Outcome<std::string> dumpTreeDot(const Source& source, const Edition& edition) {
  return afterParsing<std::string>(source, edition,
                                   [&](const ast::Program& tree, Diagnostics&) { return toTreeDot(tree, edition); });
}

Outcome<std::string> dumpSymbols(const Source& source, const Edition& edition) {
  return afterParsing<std::string>(source, edition, [&](const ast::Program& tree, Diagnostics&) {
    return toSymbolDump(tree, buildSymbolTables(tree), edition);
  });
}

}  // namespace djc
