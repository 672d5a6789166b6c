// How a run ended.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/program.h"

namespace djc::dism {

enum class Status : std::uint8_t {
  Running,
  Halted,        // The value is the halt code.
  StepLimit,     // The allowed steps are used up, and the PC is that of the next instruction.
  OutputFailed,  // The console refused a number.
  // The faults:
  BadInput,
  BadRegister,
  BadOperand,
  MissingLabel,
  BadAddress,     // The value is the address.
  NegativeJump,   // The value is the target.
  NoInstruction,  // The PC is past the end of the program.
};

struct Outcome {
  Status status = Status::Running;
  Word value = 0;
  Word pc = 0;
  std::uint64_t steps = 0;  // Instructions completed: a `hlt` counts, and one that faults does not.

  bool halted() const { return status == Status::Halted; }
  bool operator==(const Outcome&) const = default;
};

constexpr int kFaultExitStatus = 255;

// The halt code, or 255 if it is larger or the program did not halt.
constexpr int exitStatusOf(const Outcome& outcome) {
  return outcome.status == Status::Halted && outcome.value < kFaultExitStatus ? static_cast<int>(outcome.value)
                                                                              : kFaultExitStatus;
}

// The simulator's last line, in the course's words where it has any, without the newline.
std::string describe(const Outcome& outcome, const Program& program);

}  // namespace djc::dism
