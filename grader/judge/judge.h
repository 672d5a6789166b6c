// Puts one question to a compiler or a program, and judges the answer.
#pragma once

#include <cstdint>
#include <string>

#include "grader/suite/question.h"
#include "platform/process/child.h"
#include "platform/process/command.h"
#include "platform/process/folders.h"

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
};

// The compiler runs in `folder`, which is renewed first.
Verdict judgeCompiler(const Command& compiler, const Question& question, const Rules& rules, const Limits& limits,
                      TemporaryFolder& folder, const Stop& stop);

// The program is DISM if its name ends in .dism, and otherwise DJ.
Verdict judgeProgram(const Source& program, const Question& question, const Rules& rules);

// The first or last few lines of what a child printed, each indented and cut short.
std::string excerptOf(const ChildResult& child, std::size_t lineCount, bool fromEnd = false);

}  // namespace djc::grader
