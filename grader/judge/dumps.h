// Finds the token dump or the tree dump in what another compiler printed. Any bytes are taken.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace djc::grader {

// A token or a node.
struct DumpItem {
  std::string text;        // Without what compilers may differ in. Two dumps match if these are equal.
  std::string_view line;   // As it was printed.
  std::size_t column = 0;  // About where in the line it begins.

  bool operator==(const DumpItem& other) const { return text == other.text; }
};

std::vector<DumpItem> readTokenDump(std::string_view printed);
std::vector<DumpItem> readTreeDump(std::string_view printed);

}  // namespace djc::grader
