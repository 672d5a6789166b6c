// The subcommands of dj-grade. Each gives the exit status; call them inside runOnLargeStack.
#pragma once

#include "commands/dj_grade/options.h"

namespace djc::grader {

constexpr int kAllWell = 0;
constexpr int kFaultFound = 1;

int runSubcommand(const Arguments& arguments);

int runCommand(const Arguments& arguments);
int recordCommand(const Arguments& arguments);
int fuzzCommand(const Arguments& arguments);
int reduceCommand(const Arguments& arguments);
int explainCommand(const Arguments& arguments);
int generateCommand(const Arguments& arguments);
int coverageCommand(const Arguments& arguments);

}  // namespace djc::grader
