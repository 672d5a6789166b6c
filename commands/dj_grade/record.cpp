// `dj-grade record`: writes the .out files, and says what it did.
#include "grader/suite/record.h"

#include "commands/dj_grade/subcommands.h"
#include "platform/files.h"

namespace djc::grader {

int recordCommand(const Arguments& arguments) {
  const Recording recording = record(arguments.suites, arguments.editions, arguments.grading.rules, arguments.force);
  writeStandardOutput(recording.account);
  return recording.isComplete ? kAllWell : kFaultFound;
}

}  // namespace djc::grader
