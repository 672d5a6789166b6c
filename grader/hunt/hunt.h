// `dj-grade fuzz` and `dj-grade reduce`: finding a small program on which a compiler disagrees with the reference.
#pragma once

#include <cstdint>
#include <string>

#include "grader/suite/question.h"
#include "platform/process/child.h"

namespace djc::grader {

struct Hunt {
  std::string compiler;
  Rules rules;
  Limits limits;
  std::string repeatCommand;   // All that a command needs, but for a case, to repeat a result.
  std::string explainCommand;  // The same for `dj-grade explain`.
};

// The programs to try, and where to save those that show a fault.
struct Search {
  EditionOptions flags;
  std::uint64_t firstSeed = 1;
  std::uint64_t count = UINT64_MAX;
  std::string folder;
};

// One program in this many has a planted error.
constexpr std::uint64_t kSeedsForEachPlantedError = 3;

struct Findings {
  bool foundFault = false;
  std::string account;
};

// Tries programs until one shows a fault, or until a stop. That program is reduced and saved as seed-N.dj.
Findings fuzz(const Hunt& hunt, const Search& search, const Stop& stop);

// Goes on past each fault, and saves a case for each cause as fault-1.dj, fault-2.dj and so on, the shortest first.
Findings fuzzPastFaults(const Hunt& hunt, const Search& search, const Stop& stop);

// Saves the reduced case as `path`.dj, .in and .out. After a stop, it saves the smallest so far.
Findings reduceCase(const Hunt& hunt, const Case& failing, const std::string& path, const Stop& stop);

}  // namespace djc::grader
