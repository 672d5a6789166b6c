// `dj-grade fuzz` and `dj-grade reduce`: settle where a finding is saved, and hunt for it.
#include "grader/hunt/hunt.h"

#include <fmt/format.h>

#include <filesystem>

#include "commands/dj_grade/subcommands.h"
#include "grader/suite/case.h"
#include "platform/files.h"
#include "support/text.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

Hunt huntOf(const Arguments& arguments) {
  const Grading& grading = arguments.grading;
  return {grading.compiler, grading.rules, grading.limits, grading.repeatCommand, grading.explainCommand};
}

}  // namespace

int fuzzCommand(const Arguments& arguments) {
  const Stop stop(arguments.deadline);
  const Search search{arguments.editions.alone(), arguments.seed, arguments.count,
                      arguments.output.empty() ? "found" : arguments.output};
  const Findings findings = (arguments.keepGoing ? fuzzPastFaults : fuzz)(huntOf(arguments), search, stop);
  writeStandardOutput(findings.account);
  return findings.foundFault ? kFaultFound : kAllWell;
}

int reduceCommand(const Arguments& arguments) {
  const std::string& file = arguments.suites.front();
  if (!file.ends_with(".dj") || fs::is_directory(file)) throw UsageError("reduce needs a .dj file");
  Case failing = readSuite(file, arguments.editions.environment).front();
  failing.flags = arguments.editions.over(failing.flags);
  std::string path = arguments.output.empty() ? failing.path + "-reduced" : arguments.output;
  if (path.ends_with(".dj")) path.erase(path.rfind('.'));
  if (wouldOverwrite(path + ".dj", file)) throw UsageError("the reduced program would replace the original");
  for (const char* extension : {".dj", ".in", ".out"}) {
    if (!arguments.force && fs::exists(path + extension)) {
      throw UsageError(fmt::format("{}{} is already there; --force replaces it", printable(path), extension));
    }
  }
  checkWritable(path + ".dj");
  const Stop stop(arguments.deadline);
  const Findings findings = reduceCase(huntOf(arguments), failing, path, stop);
  writeStandardOutput(findings.account);
  return findings.foundFault ? kAllWell : kFaultFound;
}

}  // namespace djc::grader
