// Sums exact counts into tables. Nothing is sampled, so a profile is the same on every run and every machine.
#include "runtime/reports/profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace djc::dism {

std::string formatProfile(std::vector<ProfileRow> rows, std::span<const std::string_view> countHeadings,
                          std::string_view nameHeading) {
  std::erase_if(rows, [](const ProfileRow& row) {
    return row.steps == 0 && std::ranges::all_of(row.counts, std::logical_not());
  });
  std::ranges::stable_sort(rows, std::greater(), &ProfileRow::steps);
  std::uint64_t total = 0;
  for (const ProfileRow& row : rows) total += row.steps;

  std::string text = fmt::format("{:>12} {:>6}", "steps", "share");
  for (const std::string_view heading : countHeadings) text += fmt::format(" {:>11}", heading);
  text += fmt::format("  {}\n", nameHeading);
  for (const ProfileRow& row : rows) {
    const double share =
        100.0 * static_cast<double>(row.steps) / static_cast<double>(std::max<std::uint64_t>(total, 1));
    text += fmt::format("{:>12} {:>5.1f}%", row.steps, share);
    for (const std::uint64_t count : row.counts) text += fmt::format(" {:>11}", count);
    text += fmt::format("  {}\n", row.name);
  }
  return text;
}

std::string reportProfile(const Program& program, const StepCounts& counts) {
  std::vector<ProfileRow> labels = {{.name = "(start)"}};
  std::vector<ProfileRow> opcodes;
  opcodes.reserve(kOpcodes.size());
  for (const OpcodeInfo& info : kOpcodes) opcodes.push_back({.name = std::string(info.name)});
  auto label = program.labels.begin();
  for (Word address = 0; address < counts.size(); ++address) {
    if (label != program.labels.end() && label->address == address) labels.push_back({.name = "#" + (label++)->name});
    labels.back().steps += counts[address];
    opcodes[static_cast<std::size_t>(program.code[address].opcode)].steps += counts[address];
  }
  return formatProfile(std::move(labels), {}, "label") + "\n" + formatProfile(std::move(opcodes), {}, "opcode");
}

PeakMemory peakMemoryOf(const Machine& machine) {
  PeakMemory peak{kMemorySize, 0};
  Word gapBegin = 0;
  for (Word address = 0; address <= kMemorySize; ++address) {
    if (address < kMemorySize && !machine.written[address]) continue;
    if (gapBegin + (kMemorySize - address) < peak.low + peak.high) peak = {gapBegin, kMemorySize - address};
    gapBegin = address + 1;
  }
  return peak;
}

std::string reportStatistics(const Program& program, const Outcome& outcome, PeakMemory peak, std::string_view lowName,
                             std::string_view highName) {
  return fmt::format("steps: {}\ninstructions: {}\npeak memory: {} of {} words ({} {}, {} {})\n", outcome.steps,
                     program.code.size(), std::min(peak.low + peak.high, kMemorySize), kMemorySize, peak.low, lowName,
                     peak.high, highName);
}

}  // namespace djc::dism
