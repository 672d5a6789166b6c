// The values of --precedence and --branch. Those of the other switches are in lexer/edition.h, as errors name them.
#pragma once

#include <array>
#include <string_view>

namespace djc {

constexpr std::array<std::string_view, 3> kPrecedenceNames = {"A", "B", "C"};
constexpr std::array<std::string_view, 2> kBranchNames = {"blt", "bgt"};

}  // namespace djc
