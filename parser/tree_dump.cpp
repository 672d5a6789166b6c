// Both forms print the nodes of parser/course_tree.h.
#include "parser/tree_dump.h"

#include <fmt/format.h>

#include "parser/course_tree.h"

namespace djc {

std::optional<std::string> toTreeDump(const ast::Program& tree, const Source& source, const Edition& edition,
                                      Diagnostics& diagnostics) {
  constexpr std::size_t kSizeLimit = std::size_t{1} << 30U;
  constexpr std::size_t kMostBytesAroundName = 36;
  std::size_t size = 0;
  CourseNode deepest{};
  walkCourseTree(tree, edition, [&](const CourseNode& node) {
    size += std::size_t{node.depth} * 2 + node.kind.size() + node.value.size() + kMostBytesAroundName;
    if (node.depth > deepest.depth) deepest = node;
  });
  if (size > kSizeLimit) {
    diagnostics.add({.stage = Stage::Parse,
                     .span = deepest.span,
                     .message = "the dump of this tree would be larger than the limit of 1 GB",
                     .help = "--emit=ast-dot does not indent, and has no such limit",
                     .culprit = deepest.span});
    return std::nullopt;
  }

  std::string dump;
  dump.reserve(size);
  walkCourseTree(tree, edition, [&](const CourseNode& node) {
    dump.append(std::to_string(node.depth)).append(":").append(std::size_t{node.depth} * 2, ' ').append(node.kind);
    if (!node.value.empty()) dump.append("(").append(node.value).append(")");
    dump.append("   (ends on line ").append(std::to_string(source.lineOf(node.span.end))).append(")\n");
  });
  return dump;
}

std::string toTreeDot(const ast::Program& tree, const Edition& edition) {
  std::string dot =
      "digraph tree {\n"
      "  ordering=out; nodesep=0.15; ranksep=0.3;\n"
      "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=10, height=0.3];\n"
      "  edge [arrowhead=none, color=gray40];\n";
  std::vector<std::uint32_t> ancestors;
  std::uint32_t count = 0;
  // A value is a name or a number, so it needs no escapes.
  walkCourseTree(tree, edition, [&](const CourseNode& node) {
    const std::string_view colour = node.kind.ends_with("_LIST")   ? "gray92"
                                    : !node.value.empty()          ? "lightyellow"
                                    : node.kind.ends_with("_EXPR") ? "aliceblue"
                                                                   : "white";
    dot += fmt::format("  n{} [label=\"{}{}{}\", fillcolor={}];\n", count, node.kind, node.value.empty() ? "" : "\\n",
                       node.value, colour);
    ancestors.resize(node.depth);
    if (!ancestors.empty()) dot += fmt::format("  n{} -> n{};\n", ancestors.back(), count);
    ancestors.push_back(count++);
  });
  dot += "}\n";
  return dot;
}

}  // namespace djc
