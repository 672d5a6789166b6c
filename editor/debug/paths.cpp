// A path is compared as the list of its names.
#include "editor/debug/paths.h"

#include <cctype>
#include <vector>

#include "support/text.h"

namespace djc::editor::dap {
namespace {

constexpr std::string_view kSeparators = "/\\";

bool hasDrive(std::string_view path) { return path.find(':') == 1; }
bool isAbsolute(std::string_view path) { return path.find_first_of(kSeparators) == 0 || hasDrive(path); }

std::vector<std::string> namesIn(std::string_view path) {
  std::vector<std::string> names;
  for (const std::string_view name : splitWords(path, kSeparators)) {
    if (name == ".." && !names.empty() && names.back() != "..") {
      names.pop_back();
    } else if (name != ".") {
      names.emplace_back(name);
    }
  }
  if (!names.empty() && hasDrive(names.front())) {
    char& letter = names.front().front();
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return names;
}

}  // namespace

std::string resolvePath(std::string_view folder, std::string_view path) {
  return folder.empty() || isAbsolute(path) ? std::string(path) : std::string(folder).append("/").append(path);
}

std::string_view fileNameOf(std::string_view path) { return path.substr(path.find_last_of(kSeparators) + 1); }

bool isSamePath(std::string_view first, std::string_view second) {
  return isAbsolute(first) == isAbsolute(second) && namesIn(first) == namesIn(second);
}

}  // namespace djc::editor::dap
