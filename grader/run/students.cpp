// Many students zip their folder and not its contents, so their work arrives one folder down.
#include "grader/run/students.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

#include "support/diagnostics.h"
#include "support/text.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kArchives = {".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"};
constexpr std::array<std::string_view, 7> kDocuments = {".pdf", ".txt", ".md", ".docx", ".rtf", ".ini", ".db"};
constexpr std::size_t kMostWrappings = 4;

bool isIgnored(const fs::path& path) {
  return path.filename().string().starts_with('.') || isArchiveLitter(path.filename());
}

bool isArchive(const fs::path& path) { return std::ranges::count(kArchives, path.extension().string()) > 0; }

bool isPaperwork(const fs::path& path) {
  if (path.filename() == "CMakeLists.txt") return false;
  return isArchive(path) || path.stem() == "README" || std::ranges::count(kDocuments, path.extension().string()) > 0;
}

// The one subfolder, if there is nothing else that could be part of the work.
std::optional<fs::path> wrappedIn(const fs::path& folder) {
  std::optional<fs::path> inner;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const bool isFolder = fs::is_directory(entry.symlink_status());
    if (isIgnored(entry) || (!isFolder && isPaperwork(entry))) continue;
    if (inner || !isFolder) return std::nullopt;
    inner = entry;
  }
  return inner;
}

// With `--build 'make -C src'`, a lone src/ is where it belongs.
bool staffExpect(const Grading& grading, const std::string& name) {
  const std::string commands = fmt::format("{} {} {}", grading.build, grading.compiler, grading.program);
  for (const std::string_view word : splitWords(commands, " '\"=;")) {
    if (word == name || word.starts_with(name + "/") || word.find("/" + name + "/") != word.npos) return true;
  }
  return !grading.overlay.empty() && fs::is_directory(fs::path(grading.overlay) / name);
}

}  // namespace

bool isArchiveLitter(const std::string& name) { return name == "__MACOSX" || name.starts_with("._"); }

std::vector<std::string> findStudents(const Grading& grading) {
  if (!grading.isClass()) return {""};
  std::vector<std::string> students;
  for (const fs::directory_entry& entry : fs::directory_iterator(grading.submissions)) {
    std::error_code unreadable;
    if (!isIgnored(entry) && entry.is_directory(unreadable)) students.push_back(entry.path().filename());
  }
  if (students.empty()) throw UsageError(fmt::format("{} has no subfolders", printable(grading.submissions)));
  for (const std::string& wanted : grading.students) {
    if (std::ranges::count(students, wanted) == 0) {
      throw UsageError(fmt::format("there is no student {}", quote(wanted)));
    }
  }
  if (!grading.students.empty()) students = grading.students;
  std::ranges::sort(students, comesNaturallyBefore);
  return students;
}

std::vector<std::string> findArchives(const Grading& grading) {
  std::vector<std::string> archives;
  for (const fs::directory_entry& entry : fs::directory_iterator(grading.submissions)) {
    const fs::path& path = entry.path();
    const bool isUnpacked = fs::is_directory(path) || fs::is_directory(path.parent_path() / path.stem());
    if (isArchive(path) && !isIgnored(path) && !isUnpacked) archives.push_back(path);
  }
  std::ranges::sort(archives, comesNaturallyBefore);
  return archives;
}

std::vector<std::string> possibleTops(const Grading& grading, const std::string& student) {
  std::vector<std::string> tops = {fs::path(grading.submissions) / student};
  while (tops.size() <= kMostWrappings) {
    const std::optional<fs::path> inner = wrappedIn(tops.front());
    if (!inner || staffExpect(grading, inner->filename())) break;
    tops.insert(tops.begin(), *inner);
  }
  return tops;
}

}  // namespace djc::grader
