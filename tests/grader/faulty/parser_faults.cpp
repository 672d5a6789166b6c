// Faults of a parser: it forgives a syntax error, groups operators wrongly, or prints a wrong node.
#include "tests/grader/faulty/mock.h"

namespace djc::testing {
namespace {

using ast::BinaryOperator;
using ast::ExprId;

// Mends the first syntax error, which is at `culprit`.
using Repair = std::function<void(std::string& text, Span culprit)>;

auto forgive(const Repair& repair) {
  return [repair](const std::string& text, const Edition& edition) {
    const Outcome<ast::Program> parsed = parseSource({"mock.dj", text}, edition);
    if (parsed.diagnostics.empty() || parsed.stage() != Stage::Parse) return text;
    std::string repaired = text;
    repair(repaired, parsed.diagnostics.all().front().culprit);
    return repaired;
  };
}

auto forgiveMissing(const std::string& missing) {
  return forgive([missing](std::string& text, Span culprit) { text.insert(culprit.begin, " " + missing + " "); });
}

// Puts `replacement` in place of an unexpected token.
auto forgiveToken(const std::string& token, const std::string& replacement) {
  return forgive([=](std::string& text, Span culprit) {
    if (text.substr(culprit.begin).starts_with(token)) text.replace(culprit.begin, token.size(), replacement);
  });
}

// a == b == c is (a == b) == c.
void chainToTheLeft(std::string& text, Span culprit) {
  if (!text.substr(culprit.begin).starts_with("==")) return;
  text.insert(culprit.begin, ")");
  text.insert(text.find_last_of(";{(", culprit.begin) + 1, "(");
}

// The operand as a node of one kind, unless it is in parentheses.
template <typename Node>
const Node* bareOperand(const ast::Program& tree, ExprId parent, ExprId operand) {
  const bool isBare =
      tree[operand].span.begin == tree[parent].span.begin || tree[operand].span.end == tree[parent].span.end;
  return isBare ? std::get_if<Node>(&tree[operand].node) : nullptr;
}

// a - b - c is a - (b - c).
void groupMinusToTheRight(TreeEditor& editor) {
  editor.forEach<ast::Binary>([&](ExprId id, ast::Binary outer) {
    const auto* left = bareOperand<ast::Binary>(editor.tree, id, outer.left);
    if (left == nullptr || left->op != BinaryOperator::Minus || outer.op != BinaryOperator::Minus) return;
    const ast::Binary inner = *left;
    editor.replace(id, editor.binary(inner.op, inner.left, editor.binary(outer.op, inner.right, outer.right)));
  });
}

// a + b * c is (a + b) * c.
void groupFromLeftToRight(TreeEditor& editor) {
  editor.forEach<ast::Binary>([&](ExprId id, ast::Binary outer) {
    const auto* right = bareOperand<ast::Binary>(editor.tree, id, outer.right);
    if (right == nullptr || right->op != BinaryOperator::Times || outer.op != BinaryOperator::Plus) return;
    const ast::Binary inner = *right;
    editor.replace(id, editor.binary(inner.op, editor.binary(outer.op, outer.left, inner.left), inner.right));
  });
}

// printNat(a) + b is printNat(a + b), and likewise for another prefix.
auto bindLoosely(ast::UnaryOperator op) {
  return [op](TreeEditor& editor) {
    editor.forEach<ast::Binary>([&](ExprId id, ast::Binary outer) {
      const auto* left = bareOperand<ast::Unary>(editor.tree, id, outer.left);
      if (left == nullptr || left->op != op) return;
      editor.replace(id, editor.add(ast::Unary{op, editor.binary(outer.op, left->operand, outer.right)}));
    });
  };
}

PlantedFault hasScheme(const std::string& name, Precedence scheme) {
  // With bools, schemes A and C accept the same programs and give them the same meaning.
  const auto differs = [scheme](const Edition& edition) {
    const bool involvesB = scheme == Precedence::B || edition.precedence == Precedence::B;
    return edition.precedence != scheme && (involvesB || !edition.has(Feature::Bool));
  };
  return {
      .name = name, .appliesTo = differs, .editEdition = [scheme](Edition& edition) { edition.precedence = scheme; }};
}

auto misname(const std::string& node, const std::string& wrongName) {
  return [=](std::string& dump) {
    if (const std::size_t at = dump.find(node); at != std::string::npos) dump.replace(at, node.size(), wrongName);
  };
}

}  // namespace

std::vector<PlantedFault> parserFaults() {
  return {
      {.name = "optional-else", .editText = forgiveMissing("else { 0; }")},
      {.name = "optional-semicolon", .editText = forgiveMissing(";")},
      {.name = "optional-extends", .editText = forgiveMissing("extends Object")},
      {.name = "empty-block", .editText = forgiveMissing("0;")},
      {.name = "empty-expression", .editText = forgiveToken(";", "")},
      {.name = "negative-numbers", .editText = forgiveToken("-", "")},
      {.name = "ignores-the-rest",
       .editText = forgive([](std::string& text, Span culprit) { text.resize(culprit.begin); })},
      {.name = "chained-equality", .editText = forgive(chainToTheLeft)},
      {.name = "minus-to-the-right", .editTree = groupMinusToTheRight},
      {.name = "left-to-right", .editTree = groupFromLeftToRight},
      {.name = "loose-print", .editTree = bindLoosely(ast::UnaryOperator::Print)},
      {.name = "loose-not", .editTree = bindLoosely(ast::UnaryOperator::Not)},
      hasScheme("scheme-a", Precedence::A),
      hasScheme("scheme-b", Precedence::B),
      hasScheme("scheme-c", Precedence::C),
      {.name = "wrong-assignment-node", .editDump = misname("DOT_ASSIGN_EXPR", "ASSIGN_EXPR")},
      {.name = "wrong-this-node", .editDump = misname("THIS_EXPR", "NULL_EXPR")},
  };
}

}  // namespace djc::testing
