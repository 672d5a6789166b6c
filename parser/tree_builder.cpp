// Interns names, and moves what has been gathered into the tree.
#include "parser/tree_builder.h"

#include <fmt/format.h>

#include <utility>

#include "lexer/scanner.h"

namespace djc::parsing {

static_assert(kTreeDepthLimit <= UINT16_MAX, "heights_ holds 16 bits");

Diagnostic TooDeep::explain() const {
  const Span start{span.begin, std::min(span.end, span.begin + 1)};
  return {.stage = Stage::Parse,
          .span = start,
          .message = fmt::format("this expression is nested or chained more deeply than the limit of {} levels",
                                 kTreeDepthLimit),
          .help = "split it up, and keep the parts in variables",
          .culprit = start};
}

TreeBuilder::TreeBuilder(const Source& source) : source_(source), symbolSlots_(256) {
  // Room that is never used costs nothing, while growing would copy the tree and touch twice the memory.
  constexpr std::size_t kBytesPerExpr = 4;
  constexpr std::size_t kMostReserved = std::size_t{1} << 20U;
  program_.exprs.reserve(std::min(source.text().size() / kBytesPerExpr, kMostReserved));
  intern("Object");
}

std::uint32_t& TreeBuilder::slotFor(std::string_view spelling) {
  for (std::size_t index = std::hash<std::string_view>()(spelling);; ++index) {
    std::uint32_t& slot = symbolSlots_[index & (symbolSlots_.size() - 1)];
    if (slot == 0 || program_.spellings[ast::Symbol{slot - 1}] == spelling) return slot;
  }
}

ast::Symbol TreeBuilder::intern(std::string_view spelling) {
  if (program_.spellings.size() * 2 > symbolSlots_.size()) {
    symbolSlots_.assign(symbolSlots_.size() * 4, 0);
    for (const ast::Symbol symbol : program_.spellings.ids()) slotFor(program_.spellings[symbol]) = indexOf(symbol) + 1;
  }
  std::uint32_t& slot = slotFor(spelling);
  if (slot == 0) slot = indexOf(program_.spellings.add(std::string(spelling))) + 1;
  return ast::Symbol{slot - 1};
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

void TreeBuilder::addMethod(bool isFinal, const ast::Variable& resultAndName) {
  method_.isFinal = isFinal;
  method_.result = resultAndName.type;
  method_.name = resultAndName.name;
  class_.methods.push_back(std::exchange(method_, {}));
}

void TreeBuilder::addClass(bool isFinal, ast::Name name, ast::Name superclass, Span span) {
  class_.isFinal = isFinal;
  class_.name = name;
  class_.superclass = superclass;
  class_.span = span;
  program_.classes.push_back(std::exchange(class_, {}));
}

}  // namespace djc::parsing
