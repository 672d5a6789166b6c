// Commands run through the shell with their streams in files, so no pipe can fill up and stall a test.
#include "tests/harness/scratch.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace djc::testing {
namespace {

namespace fs = std::filesystem;

void writeTo(const fs::path& path, std::string_view text) {
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << text).flush()) throw std::runtime_error("cannot write " + path.string());
}

std::string programFolder() {
  const char* build = std::getenv("DJC_BUILD");
  return repositoryPath(build != nullptr ? build : "build");
}

}  // namespace

Scratch::Scratch() : root_(fs::temp_directory_path() / "djc-test-XXXXXX") {
  if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error("cannot make " + root_);
  path_ = root_ + "/work";
  fs::create_directory(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Scratch::path(std::string_view name) const { return fs::path(path_) / name; }
void Scratch::write(std::string_view name, std::string_view text) const { writeTo(path(name), text); }
std::string Scratch::read(std::string_view name) const { return contentsOf(path(name)); }
bool Scratch::has(std::string_view name) const { return fs::exists(path(name)); }

Outcome Scratch::run(std::string_view command, std::string_view input) const {
  writeTo(root_ + "/in", input);
  const std::string script = fmt::format("cd {} && exec <../in >../out 2>../err; PATH={}:$PATH; unset DJC_FLAGS\n{}",
                                         shellWord(path_), shellWord(programFolder()), command);
  const int status = std::system(script.c_str());
  constexpr int kSignalBase = 128;
  return {WIFSIGNALED(status) ? kSignalBase + WTERMSIG(status) : WEXITSTATUS(status), contentsOf(root_ + "/out"),
          contentsOf(root_ + "/err")};
}

std::string contentsOf(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> filesBelow(const std::string& folder, std::string_view suffix) {
  std::vector<std::string> paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().native().ends_with(suffix)) paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::string repositoryPath(std::string_view name) { return fs::absolute(name); }

std::string shellWord(std::string_view text) {
  std::string word = "'";
  for (const char character : text) word += character == '\'' ? "'\\''" : std::string(1, character);
  return word + "'";
}

}  // namespace djc::testing
