// Finds the cases of a suite, and reads each with the settings of the folders above it.
#include "grader/suite/case.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "driver/pipeline.h"
#include "platform/files.h"
#include "support/text.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

// Gives each run of digits the same width, so that the order of the texts is that of their numbers.
std::string withNumbersPadded(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789";
  std::string padded;
  while (!name.empty()) {
    const std::string_view number = name.substr(0, name.find_first_not_of(kDigits));
    const std::string_view word = name.substr(0, name.find_first_of(kDigits));
    padded += number.empty() ? std::string(word) : fmt::format("{:0>20}", number);
    name.remove_prefix(number.size() + word.size());
  }
  return padded;
}

// Hidden files and folders are left out: they are an editor's, a version control system's, or macOS's. Links to
// folders are followed, but last, and no folder is entered twice.
void collectStems(const fs::path& root, std::string_view extension, std::vector<std::string>& stems) {
  std::set<fs::path> entered;
  std::set<std::pair<bool, fs::path>> waiting = {{false, ""}};  // Whether each is a link, and its path from the root.
  while (!waiting.empty()) {
    const fs::path folder = waiting.extract(waiting.begin()).value().second;
    if (!entered.insert(fs::canonical(root / folder)).second) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / folder)) {
      fs::path name = folder / entry.path().filename();
      if (name.filename().string().starts_with('.')) continue;
      if (entry.is_directory()) {
        waiting.emplace(entry.is_symlink(), name);
      } else if (name.extension() == extension) {
        stems.push_back(name.replace_extension());
      }
    }
  }
}

Case readInputAndExpectation(const fs::path& folder, const std::string& name) {
  Case read{.name = name, .path = (folder / name).lexically_normal()};
  if (fs::exists(read.path + ".in")) read.input = readSuiteFile(read.path + ".in").text();
  if (fs::exists(read.path + ".out")) read.expected = readExpectation(readSuiteFile(read.path + ".out"));
  return read;
}

Case readPair(const fs::path& folder, const std::string& name, const EditionOptions& defaults) {
  Case read = readInputAndExpectation(folder, name);
  if (!read.expected || !std::holds_alternative<reference::Behaviour>(*read.expected)) {
    throw SuiteError(fmt::format("{}.out must list the numbers printed, then `halt CODE`", printable(read.path)));
  }
  read.flags = flagsOf(read.path + ".out", defaults);
  return read;
}

}  // namespace

std::vector<std::string> stemsBelow(const std::string& folder, std::string_view extension) {
  std::vector<std::string> stems;
  try {
    collectStems(folder, extension, stems);
  } catch (const fs::filesystem_error& error) {
    throw SuiteError(fmt::format("cannot read {}: {}", printable(folder), error.code().message()));
  }
  std::ranges::sort(stems, comesNaturallyBefore);
  return stems;
}

std::vector<Case> readSuite(const std::string& path, const EditionOptions& defaults) {
  const fs::path given = path;
  const bool isOneCase = given.extension() == ".dj" && !fs::is_directory(given);
  const fs::path folder = isOneCase ? given.parent_path() : given;
  std::vector<Case> cases;
  std::map<fs::path, EditionOptions> flagsOfFolder;
  for (const std::string& name : isOneCase ? std::vector{given.stem().string()} : stemsBelow(folder, ".dj")) {
    Case& read = cases.emplace_back(readInputAndExpectation(folder, name));
    read.source = readFile(read.path + ".dj", kSourceSizeLimit);
    const auto [flags, isNew] = flagsOfFolder.try_emplace(fs::path(name).parent_path());
    if (isNew) flags->second = flagsOf(read.path + ".dj", defaults);
    read.flags = flags->second;
  }
  return cases;
}

std::vector<Case> readPairs(const std::string& folder, const EditionOptions& defaults) {
  if (fs::path(folder).extension() == ".out") {
    return {readPair(fs::path(folder).parent_path(), fs::path(folder).stem(), defaults)};
  }
  for (const std::string& name : stemsBelow(folder, ".in")) {
    const fs::path partner = fs::path(folder) / (name + ".out");
    if (!fs::exists(partner)) throw SuiteError(fmt::format("{} is missing", printable(partner.string())));
  }
  std::vector<Case> cases;
  for (const std::string& name : stemsBelow(folder, ".out")) cases.push_back(readPair(folder, name, defaults));
  return cases;
}

EditionOptions flagsOf(const std::string& file, EditionOptions flags) {
  for (const std::string& path : settingsAbove(file, "djc.flags")) {
    try {
      flags.read(readSuiteFile(path).text());
      flags.edition();
    } catch (const UsageError& error) {
      throw SuiteError(fmt::format("{}: {}", printable(path), error.what()));
    }
  }
  return flags;
}

Source readSuiteFile(const std::string& path) {
  std::string text = readFile(path, kSourceSizeLimit);
  if (const std::optional<std::string> problem = explainWrongEncoding(text)) {
    throw SuiteError(fmt::format("{}: {}", printable(path), *problem));
  }
  return {path, std::move(text)};
}

std::vector<std::string> settingsAbove(const std::string& file, std::string_view name) {
  std::vector<std::string> paths;
  fs::path folder;
  for (const fs::path& part : fs::absolute(file).lexically_normal().parent_path()) {
    folder /= part;
    std::error_code unreadable;
    if (fs::exists(folder / name, unreadable)) paths.push_back(folder / name);
  }
  return paths;
}

bool comesNaturallyBefore(const std::string& one, const std::string& other) {
  return std::pair(withNumbersPadded(one), one) < std::pair(withNumbersPadded(other), other);
}

}  // namespace djc::grader
