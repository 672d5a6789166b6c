// Lists each stage with its own printer, so that a pane shows just what `djc --emit` prints.
#include "editor/explorer/listings.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "codegen/course/stack_machine.h"
#include "driver/pipeline.h"
#include "editor/positions.h"
#include "lexer/scanner.h"
#include "lexer/token_dump.h"
#include "parser/course_tree.h"
#include "support/text.h"
#include "typecheck/symbol_dump.h"

namespace djc::editor {
namespace {

using Json = nlohmann::json;
using Rows = std::vector<ListingLine>;

// As printable(), but a page can show a tab, and it needs the two joiners to draw emoji and scripts such as Persian.
// Only a comment can hold what is changed, and a comment ends its line, so all code keeps its column.
std::string printableInPage(std::string_view text) {
  constexpr std::u32string_view kKept = U"\t\u200C\u200D";
  std::string result;
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    const std::string_view bytes = text.substr(0, character.size);
    result += kKept.find(character.code) != std::u32string_view::npos ? std::string(bytes) : printable(bytes);
    text.remove_prefix(character.size);
  }
  return result;
}

Rows listSource(const Source& source) {
  Rows rows;
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
    const Span span = source.spanOfLine(line);
    if (span.begin < source.text().size()) rows.push_back({printableInPage(source.text(span)), span});
  }
  return rows;
}

Rows listTokens(const Source& source, const Edition& edition) {
  Rows rows;
  Scanner scanner(source.text(), edition);
  Token token;
  do {
    token = scanner.next();
    const bool isIllegal = token.kind == TokenKind::Illegal;
    rows.push_back(
        {isIllegal ? fmt::format("ILLEGAL({})", printable(source.text(token.span))) : toDumpText(token, source),
         token.span});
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

// The other lines of a .dism file are blank, or hold only a comment or a label.
bool holdsInstruction(std::string_view line) {
  const std::string_view code = line.substr(0, line.find(';'));
  const std::size_t last = code.find_last_not_of(' ');
  return last != std::string_view::npos && code[last] != ':';
}

// Each stage's listing, but for its names. The front end runs only if a stage needs it.
class Lister {
 public:
  Lister(const Source& source, const Edition& edition, const CodegenOptions& options)
      : source_(source), edition_(edition), options_(options), positions_(std::string(source.text())) {}

  Json source() { return describe(listSource(source_)); }
  Json tokens() { return describe(listTokens(source_, edition_)); }
  Json tree() { return parsed() ? describe(listTree(*parsed(), edition_)) : blocked(); }
  Json symbols() { return parsed() ? describe(listSymbols(*parsed(), edition_)) : blocked(); }
  Json loweredIr() { return irWith({.optimise = false}); }

  Json optimisedIr() {
    CodegenOptions options = options_;
    options.optimise = true;
    return irWith(options);
  }

  Json passes() {
    if (!checked()) return blocked();
    const PassListing passes = listPasses(*checked(), options_);
    Json listing = describe(passes.lines);
    listing["passes"] = passes.changingPasses;
    return listing;
  }

  Json stackMachine() {
    return checked() ? describeDism(course::list(course::generate(*checked(), edition_), source_)) : blocked();
  }

  Json dism() { return checked() ? describeDism(listDism(generateCode(*checked(), options_), source_)) : blocked(); }

 private:
  const ast::Program* parsed() {
    if (!parsed_) parsed_ = parseSource(source_, edition_);
    return parsed_->value ? &*parsed_->value : nullptr;
  }

  const CheckedProgram* checked() {
    if (!checked_) checked_ = checkSource(source_, edition_);
    return checked_->value ? &*checked_->value : nullptr;
  }

  Json irWith(const CodegenOptions& options) { return checked() ? describe(listIr(*checked(), options)) : blocked(); }

  Json describe(const Rows& rows) const {
    std::string text;
    std::vector<std::uint32_t> spans;
    for (const ListingLine& row : rows) {
      text.append(spans.empty() ? "" : "\n").append(row.text);
      for (const std::uint32_t offset : {row.span.begin, row.span.end}) {
        const Position position = positions_.positionOf(offset);
        spans.push_back(row.span.empty() ? 0 : position.line + 1);
        spans.push_back(row.span.empty() ? 0 : position.column);
      }
    }
    return {{"text", text}, {"spans", spans}};
  }

  Json describeDism(const Rows& rows) const {
    Json listing = describe(rows);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (holdsInstruction(rows[row].text)) listing["instructions"].push_back(row);
    }
    return listing;
  }

  Json blocked() const {
    Json listing = describe({});
    listing["blocked"] = true;
    return listing;
  }

  const Source& source_;
  const Edition& edition_;
  const CodegenOptions& options_;
  Text positions_;
  std::optional<Outcome<ast::Program>> parsed_;
  std::optional<Outcome<CheckedProgram>> checked_;
};

struct ListingKind {
  std::string_view id;
  std::string_view title;
  std::string_view syntax;  // How web/panes/syntax.js colours it.
  Json (Lister::*list)();
};

constexpr ListingKind kKinds[] = {
    {"source", "Source", "dj", &Lister::source},
    {"tokens", "Tokens", "tree", &Lister::tokens},
    {"tree", "Tree", "tree", &Lister::tree},
    {"symbols", "Symbols", "symbols", &Lister::symbols},
    {"stack", "Stack machine", "dism", &Lister::stackMachine},
    {"ir", "IR", "ir", &Lister::loweredIr},
    {"optimised", "Optimised IR", "ir", &Lister::optimisedIr},
    {"passes", "Passes", "ir", &Lister::passes},
    {"dism", "DISM", "dism", &Lister::dism},
};

}  // namespace

Json describeListings(const Source& source, const Edition& edition, const CodegenOptions& options,
                      std::span<const std::string> ids) {
  Lister lister(source, edition, options);
  Json listings = Json::array();
  for (const std::string_view id : ids) {
    const ListingKind* kind = std::ranges::find(kKinds, id, &ListingKind::id);
    if (kind == std::end(kKinds)) throw std::invalid_argument(fmt::format("there is no listing called `{}`", id));
    Json listing = (lister.*kind->list)();
    listing.update({{"id", kind->id}, {"title", kind->title}, {"syntax", kind->syntax}});
    listings.push_back(std::move(listing));
  }
  return listings;
}

}  // namespace djc::editor
