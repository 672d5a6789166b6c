// The report reads as a compiler's error does, so that an editor can jump to the line.
#include "runtime/reports/fault_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/excerpt.h"
#include "support/text.h"

namespace djc::dism {
namespace {

// "R[1] + 4 = 65535 + 4 = 65539"
std::string explainSum(const Outcome& outcome, const Instruction& instruction, const Machine& machine) {
  const std::size_t position = instruction.opcode == Opcode::Lod ? 1 : 0;
  const std::int32_t reg = instruction.operands[position];
  const std::int64_t offset = instruction.operands[position + 1];
  const std::string added = fmt::format("{} {}", offset < 0 ? '-' : '+', std::abs(offset));
  return fmt::format("R[{}] {} = {} {} = {}", reg, added, machine.registers[reg], added,
                     static_cast<std::int32_t>(outcome.value));
}

std::string listJumps(const Listing& listing, std::span<const Jump> jumps) {
  constexpr int kMostShown = 8;
  std::string text = jumps.empty() ? "" : "last jumps, latest first:\n";
  for (int shown = 0; shown < kMostShown && !jumps.empty(); ++shown) {
    const Jump jump = jumps.back();
    int times = 0;
    for (; !jumps.empty() && jumps.back().from == jump.from && jumps.back().to == jump.to; ++times) {
      jumps = jumps.first(jumps.size() - 1);
    }
    text += fmt::format("  line {}: {} -> {}{}\n", listing.lineOf(jump.from), listing.nameOf(jump.from),
                        listing.nameOf(jump.to), times > 1 ? ", repeatedly" : "");
  }
  return text;
}

}  // namespace

std::string reportRemarks(const Source& source, const LoadResult& loaded, bool colour) {
  constexpr std::size_t kMostWarnings = 10;
  std::string text;
  const auto add = [&](std::span<const Remark> remarks, Severity severity) {
    for (const Remark& remark : remarks) {
      text += renderMessage(source, remark.span, severity, remark.message, colour);
      if (!remark.help.empty()) text += renderHelp(remark.help, colour);
    }
  };
  const auto note = [&](const std::string& message) {
    text += renderHeading(printable(source.name()), Severity::Note, message, colour);
  };
  if (loaded.error) {
    add(loaded.error->remarks, Severity::Error);
    if (loaded.error->hasMore) note(fmt::format("too many errors; stopped after {}", loaded.error->remarks.size()));
  }
  const std::size_t shown = std::min(loaded.warnings.size(), kMostWarnings);
  add(std::span(loaded.warnings).first(shown), Severity::Warning);
  if (shown < loaded.warnings.size())
    note(fmt::format("{} more warnings are not shown", loaded.warnings.size() - shown));
  return text;
}

std::string explain(const Outcome& outcome, const Program& program, const Machine& machine) {
  switch (outcome.status) {
    case Status::StepLimit: return fmt::format("the program is still running after {} steps", outcome.steps);
    case Status::BadInput: return "the input has ended, or its next word is not a number from 0 to 2147483647";
    case Status::BadRegister:
    case Status::BadOperand: return "this instruction has an operand that is out of range";
    case Status::MissingLabel: return "this instruction uses a label that is not defined";
    case Status::BadAddress:
      return fmt::format("the address {} is outside memory, which is 0 to {}",
                         explainSum(outcome, program.code[outcome.pc], machine), kMemorySize - 1);
    case Status::NegativeJump:
      return fmt::format("the target {} is negative", explainSum(outcome, program.code[outcome.pc], machine));
    case Status::NoInstruction:
      if (program.code.empty()) return "the program has no instructions";
      return fmt::format("the run goes on to address {}, but the last instruction is at {}{}", outcome.pc,
                         program.code.size() - 1, outcome.pc == program.code.size() ? "; is a `hlt` missing?" : "");
    default: return describe(outcome, program);
  }
}

std::optional<Word> culpritOf(const Listing& listing, const Outcome& outcome, std::span<const Jump> jumps) {
  if (outcome.pc < listing.size()) return outcome.pc;
  if (!jumps.empty() && jumps.back().to == outcome.pc) return jumps.back().from;
  if (outcome.pc == listing.size() && outcome.pc > 0) return outcome.pc - 1;
  return std::nullopt;
}

std::string reportFault(const Listing& listing, const Outcome& outcome, const Machine& machine,
                        std::span<const Jump> jumps, bool colour) {
  const std::string message = explain(outcome, listing.program(), machine);
  const std::optional<Word> culprit = culpritOf(listing, outcome, jumps);
  std::string text = culprit
                         ? renderMessage(listing.source(), listing.spanOf(*culprit), Severity::Error, message, colour)
                         : renderHeading(printable(listing.source().name()), Severity::Error, message, colour);
  text += "registers:";
  for (Word reg = 0; reg < kRegisterCount; ++reg) text += fmt::format(" r{}={}", reg, machine.registers[reg]);
  return text + fmt::format(" pc={}\n", listing.nameOf(outcome.pc)) + listJumps(listing, jumps);
}

}  // namespace djc::dism
