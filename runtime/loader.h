// Reads the text of a DISM program, accepting and rejecting what the course's simulator does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/program.h"
#include "support/source.h"

namespace djc::dism {

// A course year has only one of the two ordering branches.
enum class BranchSet : std::uint8_t { Both, OnlyBlt, OnlyBgt };

// An edit that mends a mistake: `text` takes the place of `span`.
struct Replacement {
  Span span;
  std::string text;
};

// Something wrong with the text, in our own words.
struct Remark {
  Span span;
  std::string message;
  std::string help;  // How to mend it; may be empty.
  std::optional<Replacement> fix;
};

struct LoadError {
  std::string courseMessage;    // What the course's simulator prints, without the last newline.
  std::vector<Remark> remarks;  // At least one, in the order of the text.
  bool hasMore = false;         // There were too many, so the rest of the text was not read.
};

struct LoadResult {
  Program program;
  std::vector<Span> spans;       // Of each instruction, from its opcode to its last operand.
  std::vector<Remark> warnings;  // In the order of the text.
  // If this is set, the program is only what could be made out, and must not be run.
  std::optional<LoadError> error;
};

constexpr std::size_t kFileSizeLimit = std::size_t{1} << 30;

LoadResult load(const Source& source, BranchSet branches = BranchSet::Both);

}  // namespace djc::dism
