// Changes a syntax tree in place, for the faults that a mock compiler plants there.
#pragma once

#include <cstdint>
#include <vector>

#include "parser/ast.h"

namespace djc::testing {

class TreeEditor {
 public:
  explicit TreeEditor(ast::Program& program) : tree(program), original_(program.exprs.ids()) {}

  template <typename Node>
  ast::ExprId add(Node node) {
    return tree.exprs.add({{}, node});
  }
  ast::ExprId number(std::uint32_t value) { return add(ast::NatLiteral{value}); }
  ast::ExprId binary(ast::BinaryOperator op, ast::ExprId left, ast::ExprId right) {
    return add(ast::Binary{op, left, right});
  }
  ast::ExprId choice(ast::ExprId test, ast::ExprId yes, ast::ExprId no) {
    return add(ast::If{test, block({yes}), block({no})});
  }
  // 1 or 0, whether tests are bools or nats.
  ast::ExprId asNumber(ast::ExprId test) { return choice(test, number(1), number(0)); }
  // Evaluates `first`, and then yields `second`.
  ast::ExprId sequence(ast::ExprId first, ast::ExprId second) {
    return add(
        ast::If{binary(ast::BinaryOperator::Equal, number(0), number(0)), block({first, second}), block({second})});
  }

  ast::ExprList block(const std::vector<ast::ExprId>& items) {
    const auto first = static_cast<std::uint32_t>(tree.listItems.size());
    tree.listItems.insert(tree.listItems.end(), items.begin(), items.end());
    return {first, static_cast<std::uint32_t>(items.size())};
  }
  std::vector<ast::ExprId> itemsOf(ast::ExprList list) const { return {tree[list].begin(), tree[list].end()}; }

  // Calls `edit` with each node of one kind that the program had at first.
  template <typename Node, typename Edit>
  void forEach(Edit edit) {
    for (const ast::ExprId id : original_) {
      if (const auto* node = std::get_if<Node>(&tree[id].node)) edit(id, Node(*node));
    }
  }

  void replace(ast::ExprId id, ast::ExprId replacement) {
    tree.exprs[id].node = tree[replacement].node;
    isChanged = true;
  }

  ast::Program& tree;
  bool isChanged = false;

 private:
  IdRange<ast::ExprId> original_;
};

// Whether some node of one kind passes a test, which is given its id and the node.
template <typename Node, typename Test>
bool anyNode(const ast::Program& tree, Test test) {
  for (const ast::ExprId id : tree.exprs.ids()) {
    const auto* node = std::get_if<Node>(&tree[id].node);
    if (node != nullptr && test(id, *node)) return true;
  }
  return false;
}

}  // namespace djc::testing
