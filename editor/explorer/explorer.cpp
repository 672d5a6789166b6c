// Lists each stage with its own printer, as rows that remember the source they came from.
#include "editor/explorer/explorer.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/course/stack_machine.h"
#include "editor/explorer/page.h"
#include "lexer/scanner.h"
#include "lexer/token_dump.h"
#include "parser/course_tree.h"
#include "support/text.h"
#include "typecheck/symbol_dump.h"

namespace djc {
namespace {

using Rows = std::vector<ListingLine>;

// Only a comment can hold what `printable` changes, and a comment ends its line, so all code keeps its column.
std::string printableKeepingTabs(std::string_view text) {
  std::string result;
  for (std::size_t tab = text.find('\t'); tab != std::string_view::npos; tab = text.find('\t')) {
    result.append(printable(text.substr(0, tab))) += '\t';
    text.remove_prefix(tab + 1);
  }
  return result + printable(text);
}

Rows listSource(const Source& source) {
  Rows rows;
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
    const Span span = source.spanOfLine(line);
    if (span.begin < source.text().size()) rows.push_back({printableKeepingTabs(source.text(span)), span});
  }
  return rows;
}

Rows listTokens(const Source& source, const Edition& edition) {
  Rows rows;
  Scanner scanner(source.text(), edition);
  Token token;
  do {
    token = scanner.next();
    rows.push_back({toDumpText(token, source), token.span});
  } while (token.kind != TokenKind::End);
  return rows;
}

Rows listTree(const ast::Program& tree, const Edition& edition) {
  // Without a limit, the page for a chain such as a+b+... would grow as the square of its length.
  constexpr std::uint32_t kDeepestIndent = 50;
  Rows rows;
  walkCourseTree(tree, edition, [&](const CourseNode& node) {
    std::string text = fmt::format("{:2}:{:{}}{}", node.depth, "", 2 * std::min(node.depth, kDeepestIndent), node.kind);
    if (!node.value.empty()) text.append("(").append(node.value).append(")");
    rows.push_back({std::move(text), node.span});
  });
  return rows;
}

Rows listSymbols(const ast::Program& tree, const Edition& edition) {
  Rows rows;
  walkSymbolDump(tree, buildSymbolTables(tree), edition, [&](std::string_view line, Span name) {
    rows.push_back({std::string(line), name});
  });
  return rows;
}

std::vector<Pane> frontEndPanes(const Source& source, const Edition& edition, const CheckedProgram& checked) {
  std::vector<Pane> panes;
  panes.push_back({"Source", "dj", true, listSource(source)});
  panes.push_back({"Tokens", "tree", false, listTokens(source, edition)});
  panes.push_back({"Tree", "tree", false, listTree(checked.tree, edition)});
  panes.push_back({"Symbols", "symbols", false, listSymbols(checked.tree, edition)});
  return panes;
}

}  // namespace

std::string toExplorerPage(const Source& source, const Edition& edition, const CheckedProgram& checked,
                           const CodegenOptions& options) {
  CodegenOptions optimised = options;
  optimised.optimise = true;
  std::vector<Pane> panes = frontEndPanes(source, edition, checked);
  panes.push_back({"IR", "ir", !options.optimise, listIr(checked, {.optimise = false})});
  panes.push_back({"Optimised IR", "ir", options.optimise, listIr(checked, optimised)});
  panes.push_back({"DISM", "dism", true, listDism(generateCode(checked, options), source)});
  return renderPage(source, panes);
}

std::string toCourseExplorerPage(const Source& source, const Edition& edition, const CheckedProgram& checked) {
  std::vector<Pane> panes = frontEndPanes(source, edition, checked);
  panes.push_back({"DISM", "dism", true, course::list(course::generate(checked, edition), source)});
  return renderPage(source, panes);
}

}  // namespace djc
