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

// Something wrong with the text, in our own words.
struct Remark {
  Span span;
  std::string message;
};

struct LoadError {
  std::string courseMessage;  // What the course's simulator prints, without the last newline.
  Remark remark;
};

struct LoadResult {
  Program program;
  std::vector<Span> spans;  // Of each instruction, from its opcode to its last operand.
  std::vector<Remark> warnings;
  std::optional<LoadError> error;  // If set, nothing else is.
};

constexpr std::size_t kFileSizeLimit = std::size_t{1} << 30;

LoadResult load(const Source& source, BranchSet branches = BranchSet::Both);

}  // namespace djc::dism
