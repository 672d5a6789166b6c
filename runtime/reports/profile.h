// Where a run's steps and memory went.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/engines/machine.h"

namespace djc::dism {

// How often the instruction at each address was executed.
using StepCounts = std::vector<std::uint64_t>;

struct ProfileRow {
  std::uint64_t steps = 0;
  std::vector<std::uint64_t> counts;  // For the table's further columns.
  std::string name;
};

// The rows that have any steps or counts, costliest first, with each one's share of all the steps.
std::string formatProfile(std::vector<ProfileRow> rows, std::span<const std::string_view> countHeadings,
                          std::string_view nameHeading);

// Steps by label, each standing for the code up to the next, and by opcode.
std::string reportProfile(const Program& program, const StepCounts& counts);

// The two ends of memory that were in use: all but the longest stretch that was never written.
struct PeakMemory {
  Word low = 0;
  Word high = 0;
};
PeakMemory peakMemoryOf(const Machine& machine);

// The lines of --stats.
std::string reportStatistics(const Program& program, const Outcome& outcome, PeakMemory peak, std::string_view lowName,
                             std::string_view highName);

}  // namespace djc::dism
