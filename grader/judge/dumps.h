// Reads what other compilers print: token dumps, tree dumps and error messages. Any bytes are taken.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace djc::grader {

// One item for each token or node, without what compilers may differ in. Two dumps match if these are equal.
std::vector<std::string> readTokenDump(std::string_view text);
std::vector<std::string> readTreeDump(std::string_view text);

bool hasLexErrorMessage(std::string_view text);

// The source line of the first error: from `line N` or `:N:`.
std::optional<std::uint32_t> readErrorLine(std::string_view text);

}  // namespace djc::grader
