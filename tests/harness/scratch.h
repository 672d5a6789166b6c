// A temporary folder for one test, and a way to run our programs in it as a user would.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace djc::testing {

struct Outcome {
  int status = 0;  // As a shell reports it: 128 + N for signal N.
  std::string out;
  std::string err;
};

// The folder and all that it holds are removed when the test ends.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::string& path() const { return path_; }
  std::string path(std::string_view name) const;

  // Makes the folders that `name` needs.
  void write(std::string_view name, std::string_view text) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const;

  // Runs a line of `sh` in the folder, with djc, sim-dism and dj-grade first on PATH and DJC_FLAGS unset.
  Outcome run(std::string_view command, std::string_view input = "") const;

 private:
  std::string root_;  // Holds the folder, and beside it the streams of `run`.
  std::string path_;
};

// Throws if the file cannot be read.
std::string contentsOf(const std::string& path);

// The paths of the files in and below `folder` whose names end with `suffix`, sorted.
std::vector<std::string> filesBelow(const std::string& folder, std::string_view suffix);

// The absolute path of a file of the repository, for use inside a Scratch.
std::string repositoryPath(std::string_view name);

// `text` as one word of a shell command.
std::string shellWord(std::string_view text);

}  // namespace djc::testing
