// Paths as a client writes them. The adapter may run in WebAssembly for an editor on Windows, so it takes both kinds
// of separator, and asks no file system.
#pragma once

#include <string>
#include <string_view>

namespace djc::editor::dap {

// A relative path is taken from the folder, if that is not empty.
std::string resolvePath(std::string_view folder, std::string_view path);

std::string_view fileNameOf(std::string_view path);

// Whether they differ only in their separators, in steps such as `./`, or in the case of a drive's letter.
bool isSamePath(std::string_view first, std::string_view second);

}  // namespace djc::editor::dap
