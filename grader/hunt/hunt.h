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
  std::string repeatCommand;  // All that a command needs, but for a case, to repeat a result.
};

struct Findings {
  bool foundFault = false;
  std::string account;
};

// Tries the programs of `count` seeds, or until a stop. A fault is reduced and saved in `folder` as seed-N.dj.
Findings fuzz(const Hunt& hunt, const EditionOptions& flags, std::uint64_t firstSeed, std::uint64_t count,
              const std::string& folder, const Stop& stop);

// Saves the reduced case as `path`.dj, .in and .out. After a stop, it saves the smallest so far.
Findings reduceCase(const Hunt& hunt, const Case& failing, const std::string& path, const Stop& stop);

}  // namespace djc::grader
