// The messages of the course's simulator, which scripts compare byte for byte.
#include "runtime/outcome.h"

#include <fmt/format.h>

#include <algorithm>

namespace djc::dism {

std::string describe(const Outcome& outcome, const Program& program) {
  const auto signedValue = static_cast<std::int32_t>(outcome.value);
  switch (outcome.status) {
    case Status::Running: break;
    case Status::Halted: return fmt::format("Simulation completed with code {} at PC={}.", outcome.value, outcome.pc);
    case Status::StepLimit: return fmt::format("Error: step limit of {} reached at PC={}", outcome.steps, outcome.pc);
    case Status::OutputFailed: return fmt::format("Error: could not print at PC={}", outcome.pc);
    case Status::BadInput: return "Error: only a natural number may be input";
    case Status::BadRegister: return fmt::format("Error: Illegal register number at PC={}", outcome.pc);
    case Status::BadOperand: return fmt::format("Error: Illegal operand at PC={}", outcome.pc);
    case Status::MissingLabel:
      return fmt::format("Error at PC {}: could not find instruction with label {}", outcome.pc,
                         std::ranges::lower_bound(program.badOperands, outcome.pc, {}, &BadOperand::address)->text);
    case Status::BadAddress:
      return fmt::format("Error: out-of-range data-memory address {} at PC {}", signedValue, outcome.pc);
    case Status::NegativeJump:
      return fmt::format("Error: Illegal PC value of {} set at instruction {}", signedValue, outcome.pc);
    case Status::NoInstruction:
      return fmt::format("Error: invalid instruction number {} {}", outcome.pc,
                         program.code.empty() ? "found" : "sought");
  }
  return fmt::format("Running at PC={}", outcome.pc);
}

}  // namespace djc::dism
