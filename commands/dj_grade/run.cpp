// `dj-grade run`: chooses the questions, grades them, and writes the report.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "commands/dj_grade/subcommands.h"
#include "grader/run/students.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "support/text.h"

namespace djc::grader {
namespace {

void warn(const std::string& message) { printMessage(fmt::format("dj-grade: warning: {}\n", message)); }

void warnOfInputs(const Grading& grading, const std::vector<Question>& questions) {
  for (const Question& question : questions) {
    if (question.objection.empty() || !question.skipReason.empty()) continue;
    warn(fmt::format("grading by {}.out, though under {} the reference {}", printable(question.asked.path),
                     describe(question.edition), question.objection));
  }
  if (!grading.isClass()) return;
  for (const std::string& archive : findArchives(grading)) {
    warn(fmt::format("{} is not graded; unpack it into a folder of its own", printable(archive)));
  }
}

// Gives whether there was any.
bool reportTrouble(const Report& report) {
  std::map<std::string, std::size_t> victims;
  for (const Sheet& sheet : report.sheets) {
    if (!sheet.trouble.empty()) ++victims[sheet.trouble];
  }
  for (const auto& [trouble, count] : victims) {
    const std::string who = report.isClass ? fmt::format("{} of the submissions", count) : "some cases";
    complain("dj-grade", std::runtime_error(fmt::format("{} could not be marked: {}", who, trouble)));
  }
  return !victims.empty();
}

}  // namespace

int runCommand(const Arguments& arguments) {
  Grading grading = arguments.grading;
  if (grading.compiler.empty() && grading.program.empty()) throw UsageError("give --compiler CMD or --program FILE");
  if (grading.compiler.empty() && !grading.program.ends_with(".dj") && !grading.program.ends_with(".dism")) {
    throw UsageError("--program needs a .dj or .dism file");
  }
  const std::string output = arguments.output.empty() ? std::string(kStandardStream) : arguments.output;
  checkWritable(output);
  grading.privatePaths = arguments.suites;
  if (arguments.suites.empty() && grading.program.empty()) grading.privatePaths = {defaultSuite()};
  grading.privatePaths.push_back(output);
  // Students read this format, and the command would only show them the server's files.
  if (arguments.format == "gradescope") grading.repeatCommand.clear();

  const Stop stop(arguments.deadline);
  const std::vector<Question> questions =
      grading.program.empty() ? selectQuestions(arguments.suites, arguments.editions, grading.rules, stop)
                              : selectPairs(arguments.suites, arguments.editions);
  warnOfInputs(grading, questions);
  const Report report = grade(grading, questions, stop);
  const std::map<std::string, std::string (*)(const Report&)> writers = {
      {"text", toText}, {"gradescope", toGradescope}, {"junit", toJunit}, {"csv", toCsv}};
  writeFile(output, writers.at(arguments.format)(report));
  if (reportTrouble(report)) return kWrongCallStatus;
  const auto isPerfect = [&](const Sheet& sheet) { return totalsOf(report, sheet).passed == report.tests.size(); };
  return std::ranges::all_of(report.sheets, isPerfect) ? kAllWell : kFaultFound;
}

}  // namespace djc::grader
