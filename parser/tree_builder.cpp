// Interns names, and moves what has been gathered into the tree.
#include "parser/tree_builder.h"

#include <fmt/format.h>

#include <utility>

#include "lexer/scanner.h"

namespace djc::parsing {

static_assert(kDepthLimit <= UINT16_MAX, "heights_ holds 16 bits");

Diagnostic TooDeep::explain() const {
  const Span start{span.begin, std::min(span.end, span.begin + 1)};
  return {.stage = Stage::Parse,
          .span = start,
          .message =
              fmt::format("this expression is nested or chained more deeply than the limit of {} levels", kDepthLimit),
          .help = "split it up, and keep the parts in variables",
          .culprit = start};
}

TreeBuilder::TreeBuilder(const Source& source) : source_(source) {
  // Room that is never used costs nothing, while growing would copy the tree and touch twice the memory.
  constexpr std::size_t kBytesPerExpr = 4;
  constexpr std::size_t kMostReserved = std::size_t{1} << 20U;
  program_.exprs.reserve(std::min(source.text().size() / kBytesPerExpr, kMostReserved));
  intern("Object");
}

ast::Symbol TreeBuilder::intern(std::string_view spelling) {
  const auto [entry, isNew] = symbols_.try_emplace(spelling, program_.spellings.nextId());
  if (isNew) program_.spellings.emplace_back(spelling);
  return entry->second;
}

ast::Name TreeBuilder::name(Span span) { return {intern(source_.text(span)), span}; }

ast::ExprId TreeBuilder::number(Span span) { return add(span, ast::NatLiteral{natOf(source_.text(span)).value()}); }

ast::ExprList TreeBuilder::close(OpenList list) {
  const auto first = openItems_.begin() + indexOf(list);
  const ast::ExprList closed{static_cast<std::uint32_t>(program_.listItems.size()),
                             static_cast<std::uint32_t>(openItems_.end() - first)};
  program_.listItems.insert(program_.listItems.end(), first, openItems_.end());
  openItems_.erase(first, openItems_.end());
  return closed;
}

void TreeBuilder::setBody(OpenList exprs, Span span) {
  method_.body.exprs = close(exprs);
  method_.body.span = span;
}

void TreeBuilder::beginMethod(bool isFinal, const ast::Variable& resultAndName) {
  method_ = {.isFinal = isFinal, .result = resultAndName.type, .name = resultAndName.name};
}

void TreeBuilder::addMethod() { class_.methods.push_back(std::exchange(method_, {})); }

void TreeBuilder::beginClass(bool isFinal, ast::Name name) { class_ = {.isFinal = isFinal, .name = name}; }

void TreeBuilder::addClass(ast::Name superclass, Span span) {
  class_.superclass = superclass;
  class_.span = span;
  program_.classes.push_back(std::exchange(class_, {}));
}

OpenList TreeBuilder::appendError(OpenList list, Span span) {
  dropFrom(openItems_, span.begin);  // The items of lists that the error left open.
  const OpenList parts = openList();
  const auto isBefore = [&](ast::ExprId id) { return program_[id].span.begin < span.begin; };
  openItems_.insert(openItems_.end(), std::partition_point(parentless_.begin(), parentless_.end(), isBefore),
                    parentless_.end());
  return append(list, add(span, ast::Error{{}, close(parts)}));
}

OpenList TreeBuilder::openListWithError(Span span) {
  dropFrom(openItems_, span.begin);
  return appendError(openList(), span);
}

// `nat x = 1;` still declares x. But a name left alone on one line, and another that begins the next, declare nothing.
std::optional<ast::Variable> TreeBuilder::variableBeginning(Span span) const {
  const Span name = lastVariable_.name.span;
  const bool isWhole = !name.empty() && lastVariable_.type.name.span.begin == span.begin &&
                       source_.lineOf(span.begin) == source_.lineOf(name.begin);
  return isWhole ? std::optional(lastVariable_) : std::nullopt;
}

OpenList TreeBuilder::appendBrokenLocal(OpenList list, Span span) {
  if (const std::optional<ast::Variable> local = variableBeginning(span)) addLocal(*local);
  return appendError(list, span);
}

void TreeBuilder::addBrokenMember(Span span) {
  const bool hasName = !method_.name.span.empty();
  const bool hasBody = !method_.body.span.empty();
  if (hasName || hasBody) {
    if (!hasName) method_.name = method_.result.name = missingName(span);
    if (!hasBody) method_.body.span = {span.end, span.end};
    addMethod();
  } else if (const std::optional<ast::Variable> field = variableBeginning(span)) {
    addField(*field);
  }
}

void TreeBuilder::addBrokenClass(Span span) {
  const bool hasName = !class_.name.span.empty();
  if (!hasName && class_.methods.empty()) {
    class_ = {};
    return;
  }
  if (!hasName) class_.name = missingName(span);
  addClass({ast::kObjectSymbol, {span.end, span.end}}, span);
}

}  // namespace djc::parsing
