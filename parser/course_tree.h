// The tree as the course's compilers build it, where lists, names and types are nodes too.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "lexer/edition.h"
#include "parser/ast.h"

namespace djc {

struct CourseNode {
  std::uint32_t depth;
  std::string_view kind;   // "AST_ID"
  std::string_view value;  // What the dump shows in parentheses after the kind, if anything. Valid during the visit.
  Span span;               // Empty for an empty list.
};

// Visits each node in pre-order.
void walkCourseTree(const ast::Program& tree, const Edition& edition,
                    const std::function<void(const CourseNode&)>& visit);

}  // namespace djc
