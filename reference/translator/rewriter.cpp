// Parentheses make no node. Those of the old text lie in the gaps between a node's operands, which are copied.
#include "reference/translator/rewriter.h"

#include <fmt/format.h>

#include <utility>

#include "driver/pipeline.h"

namespace djc::reference {

using ast::ExprId;

Rewriter::Rewriter(const Source& source, const Edition& edition, std::optional<Precedence> scheme)
    : edition_(edition), scheme_(scheme.value_or(edition.precedence)), editor_(source, edition) {
  Analysis analysis = analyse(source, edition);
  isValid_ = analysis.diagnostics.empty();
  program_ = std::move(analysis.program);
}

std::string Rewriter::run() {
  for (const ast::Class& declared : tree().classes) {
    for (const ast::Method& method : declared.methods) rewriteBody(method.body);
  }
  rewriteBody(tree().main);
  rewriteDeclarations();
  return editor_.result();
}

void Rewriter::rewriteBody(const ast::Body& body) {
  endOfLocals_ = startOf(body.exprs);
  for (const ExprId id : tree()[body.exprs]) editor_.replace(tree()[id].span, rewrite(id).text);
}

Phrase Rewriter::copy(ExprId id) {
  const Span span = tree()[id].span;
  Phrase copied{.tightness = tightnessOfNode(id), .isCopy = true};
  std::uint32_t position = span.begin;
  const auto copyChild = [&](ExprId child) {
    const Phrase phrase = rewrite(child);
    const int needed = tightnessNeeded(id, child);
    const bool isWrapped = needsParentheses(child, phrase, needed);
    copied.text += editor_.textOf({position, tree()[child].span.begin});
    copied.text += isWrapped ? "(" + phrase.text + ")" : phrase.text;
    position = tree()[child].span.end;
    copied.isOpen = position == span.end && !isWrapped && (phrase.isOpen || phrase.tightness < needed);
  };
  tree().forEachChildOf(id, copyChild);
  copied.text += editor_.textOf({position, span.end});
  return copied;
}

std::string Rewriter::copy(Span region, ast::ExprList items) {
  std::string text;
  for (const ExprId item : tree()[items]) {
    text += editor_.textOf({region.begin, tree()[item].span.begin});
    text += rewrite(item).text;
    region.begin = tree()[item].span.end;
  }
  return text + editor_.textOf(region);
}

// An operand that is as it was parsed rightly before. It does so still, unless the scheme has changed; and `=` and
// `assert` take all that follows them in every scheme.
bool Rewriter::needsParentheses(ExprId id, const Phrase& phrase, int needed) const {
  if (needed <= kAssign || isParenthesised(id)) return false;
  if (phrase.isCopy && (scheme_ == edition_.precedence || phrase.tightness <= kAssign)) return false;
  return phrase.tightness < needed || (!phrase.isCopy && phrase.isOpen);
}

bool Rewriter::isParenthesised(ExprId id) const {
  const Span span = tree()[id].span;
  return editor_.kindAt(editor_.tokenAt(span.begin) - 1) == TokenKind::LeftParen &&
         editor_.kindAt(editor_.tokenAt(span.end)) == TokenKind::RightParen;
}

int Rewriter::tightnessOfNode(ExprId id) const {
  if (const auto* node = tree().as<ast::Binary>(id)) return tightnessOf(signOf(node->op), scheme_);
  if (const auto* node = tree().as<ast::Unary>(id)) return tightnessOf(signOf(node->op), scheme_);
  if (tree().as<ast::InstanceOf>(id) != nullptr) return kInstanceOf;
  return tree().as<ast::Assign>(id) != nullptr ? kAssign : kPrimary;
}

int Rewriter::tightnessNeeded(ExprId parent, ExprId child) const {
  if (const auto* node = tree().as<ast::Binary>(parent)) {
    return child == node->left ? tightnessLeftOf(signOf(node->op), scheme_) : tightnessOfNode(parent) + 1;
  }
  if (const auto* node = tree().as<ast::Unary>(parent)) {
    return node->op == ast::UnaryOperator::Not ? tightnessOfNode(parent) : kLoosest;
  }
  // Any other operand that comes first in its parent is that of `.` or `instanceof`.
  return tree()[child].span.begin == tree()[parent].span.begin ? kPrimary : kLoosest;
}

std::string Rewriter::operand(const Phrase& phrase, int tightness) {
  return phrase.tightness < tightness || phrase.isOpen ? "(" + phrase.text + ")" : phrase.text;
}

Phrase Rewriter::binary(const Phrase& left, TokenKind sign, const Phrase& right) const {
  return binary(left, " ", sign, " ", right);
}

Phrase Rewriter::binaryLike(const ast::Binary& old, const Phrase& left, TokenKind sign, const Phrase& right) const {
  std::size_t index = editor_.tokenAt(tree()[old.left].span.end);
  while (editor_.kindAt(index) == TokenKind::RightParen) ++index;
  const auto gapAfter = [&](std::size_t token) {
    return editor_.textOf({editor_.tokens()[token].span.end, editor_.tokens()[token + 1].span.begin});
  };
  return binary(left, gapAfter(index - 1), sign, gapAfter(index), right);
}

Phrase Rewriter::binary(const Phrase& left, std::string_view before, TokenKind sign, std::string_view after,
                        const Phrase& right) const {
  const int tightness = tightnessOf(sign, scheme_);
  return {fmt::format("{}{}{}{}{}", operand(left, tightnessLeftOf(sign, scheme_)), before, infoOf(sign).spelling, after,
                      operand(right, tightness + 1)),
          tightness};
}

Phrase Rewriter::negation(const Phrase& phrase) const {
  // Under scheme C `!a + b` would do, but few would read it rightly.
  return {"!" + operand(phrase, kInstanceOf), tightnessOf(TokenKind::Not, scheme_)};
}

Phrase Rewriter::choice(const std::string& test, const std::string& yes, std::string_view no) {
  // An `if` is an ordinary operand, but is easier to read in parentheses.
  return {fmt::format("if ({}) {{ {}; }} else {{ {}; }}", test, yes, no), kAssign};
}

Phrase Rewriter::sequence(const std::string& statements, std::string_view otherwise) const {
  return choice(edition_.has(Feature::Bool) ? "true" : "1", statements, otherwise);
}

std::string Rewriter::declareLocal(std::string_view type, const std::string& wish) {
  std::string name = editor_.freshName(wish);
  editor_.insert(endOfLocals_, fmt::format("{} {};{}", type, name, editor_.separatorAt(endOfLocals_)));
  return name;
}

std::uint32_t Rewriter::startOf(ast::ExprList block) const {
  std::size_t index = editor_.tokenAt(tree()[tree()[block].front()].span.begin);
  while (editor_.kindAt(index - 1) == TokenKind::LeftParen) --index;
  return editor_.tokens()[index].span.begin;
}

}  // namespace djc::reference
