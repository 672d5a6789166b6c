// Edits to the lists of a syntax tree.
#pragma once

#include <cstddef>
#include <vector>

#include "parser/ast.h"

namespace djc::reference {

// Puts `inserted` in the place of a run of items.
template <typename Item>
void replaceRun(std::vector<Item>& items, std::size_t first, std::size_t count,
                const std::vector<Item>& inserted = {}) {
  const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
  items.insert(items.erase(begin, begin + static_cast<std::ptrdiff_t>(count)), inserted.begin(), inserted.end());
}

inline std::vector<ast::ExprId> itemsOf(const ast::Program& program, ast::ExprList list) {
  return {program[list].begin(), program[list].end()};
}

// A new list like `list`, but for one run. The old list is left as it was.
inline ast::ExprList withRunReplaced(ast::Program& program, ast::ExprList list, std::size_t first, std::size_t count,
                                     const std::vector<ast::ExprId>& inserted = {}) {
  std::vector<ast::ExprId> items = itemsOf(program, list);
  replaceRun(items, first, count, inserted);
  const auto start = static_cast<std::uint32_t>(program.listItems.size());
  program.listItems.insert(program.listItems.end(), items.begin(), items.end());
  return {start, static_cast<std::uint32_t>(items.size())};
}

}  // namespace djc::reference
