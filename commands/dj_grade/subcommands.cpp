// Hands a call to its subcommand.
#include "commands/dj_grade/subcommands.h"

namespace djc::grader {

int runSubcommand(const Arguments& arguments) {
  switch (arguments.subcommand) {
    case Subcommand::Record: return recordCommand(arguments);
    case Subcommand::Fuzz: return fuzzCommand(arguments);
    case Subcommand::Reduce: return reduceCommand(arguments);
    case Subcommand::Explain: return explainCommand(arguments);
    case Subcommand::Generate: return generateCommand(arguments);
    case Subcommand::Coverage: return coverageCommand(arguments);
    case Subcommand::Run: break;
  }
  return runCommand(arguments);
}

}  // namespace djc::grader
