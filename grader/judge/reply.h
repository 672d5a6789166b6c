// Runs somebody's compiler on one case, and keeps all that it did. Whether that was right is for judge.h to say.
#pragma once

#include <optional>
#include <string>

#include "grader/suite/question.h"
#include "platform/process/child.h"
#include "platform/process/command.h"
#include "platform/process/folders.h"

namespace djc::grader {

struct Reply {
  std::string command;  // As it was run, in the shell's notation.
  ChildResult child;
  double seconds = 0;

  // The file that it wrote is read only if it exits with 0 and the rules run programs.
  std::optional<Source> dism;
  std::string whyNoDism;
};

// The compiler runs in `folder`, which is renewed first. Throws if the machine, and not the compiler, has failed.
Reply askCompiler(const Command& compiler, const Case& asked, const Rules& rules, const Limits& limits,
                  TemporaryFolder& folder, const Stop& stop);

// The first or last few lines of what a child printed, each indented and cut short.
std::string excerptOf(const ChildResult& child, std::size_t lineCount, bool fromEnd = false);

}  // namespace djc::grader
