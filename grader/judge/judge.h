// Judges what a compiler or a program did with one question.
#pragma once

#include <cstdint>
#include <string>

#include "grader/judge/reply.h"
#include "grader/suite/question.h"

namespace djc::grader {

// The reducer keeps a program only while it fails in the same way.
enum class Fault : std::uint8_t {
  None,
  Stopped,  // No fault of the compiler's: grading stopped first.
  Crashes,
  TimesOut,
  OverLimit,
  AcceptsInvalid,
  RejectsValid,
  WrongLine,
  WrongDump,
  NoOutputFile,
  BadDism,
  Endless,
  WrongResult,
};

struct Verdict {
  Fault fault = Fault::None;
  std::string explanation;  // What was expected and what happened, in a few lines that may hold any bytes.
  std::uint64_t steps = 0;
  double seconds = 0;   // That the compiler took.
  std::string symptom;  // One line, which failures that are alike have in common.
};

// For the run of a compiler's DISM.
std::uint64_t stepLimit(const Question& question, const Rules& rules);

Verdict judgeReply(const Reply& reply, const Question& question, const Rules& rules);

// A command that cannot work at all would seem to reject every invalid program. So a compiler is first given
// `main { 0; }`, and is asked nothing more unless it accepts that. The explanation's first line can stand alone.
Case simplestCase(const EditionOptions& flags);
Verdict judgeSimplest(const Reply& reply);

// The program is DISM if its name ends in .dism, and otherwise DJ.
Verdict judgeProgram(const Source& program, const Question& question, const Rules& rules);

}  // namespace djc::grader
