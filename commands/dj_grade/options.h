// What a call of dj-grade asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/run/grading.h"
#include "grader/suite/selection.h"

namespace djc::grader {

enum class Subcommand : std::uint8_t { Run, Record, Fuzz, Reduce, Explain, Generate, Coverage };

struct Arguments {
  Subcommand subcommand = Subcommand::Run;
  Grading grading;
  EditionSources editions;
  std::vector<std::string> suites;
  std::string stage;
  int level = static_cast<int>(reference::Level::Classes);
  bool strict = false;
  std::string user;
  std::optional<double> deadline;

  std::string format = "text";
  std::string output;
  bool force = false;
  bool listsAll = false;
  bool keepGoing = false;
  std::uint64_t seed = 1;
  std::uint64_t count = UINT64_MAX;

  // For `explain`.
  std::string dism;
  std::string input;
  bool debug = false;
};

// Nothing if the call was for --help or --version, which have been printed. Throws UsageError.
std::optional<Arguments> parseArguments(int argc, char** argv);

}  // namespace djc::grader
