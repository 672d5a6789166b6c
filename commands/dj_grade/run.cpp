// `dj-grade run`: chooses the questions, grades them, and writes the report.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "commands/dj_grade/subcommands.h"
#include "platform/files.h"
#include "support/text.h"

namespace djc::grader {

int runCommand(const Arguments& arguments) {
  const Grading& grading = arguments.grading;
  if (grading.compiler.empty() && grading.program.empty()) throw UsageError("give --compiler CMD or --program FILE");
  if (grading.compiler.empty() && !grading.program.ends_with(".dj") && !grading.program.ends_with(".dism")) {
    throw UsageError("--program needs a .dj or .dism file");
  }
  const std::string output = arguments.output.empty() ? std::string(kStandardStream) : arguments.output;
  checkWritable(output);

  const Stop stop(arguments.deadline);
  const std::vector<Question> questions =
      grading.program.empty() ? selectQuestions(arguments.suites, arguments.editions, grading.rules, stop)
                              : selectPairs(arguments.suites, arguments.editions);
  for (const Question& question : questions) {
    if (question.objection.empty() || !question.skipReason.empty()) continue;
    fmt::print(stderr, "dj-grade: warning: grading by {}.out, though under {} the reference {}\n",
               printable(question.asked.path), describe(question.edition), question.objection);
  }
  const Report report = grade(grading, questions, stop);
  const std::map<std::string, std::string (*)(const Report&)> writers = {
      {"text", toText}, {"gradescope", toGradescope}, {"junit", toJunit}, {"csv", toCsv}};
  writeFile(output, writers.at(arguments.format)(report));
  const auto isPerfect = [&](const Sheet& sheet) { return totalsOf(report, sheet).passed == report.tests.size(); };
  return std::ranges::all_of(report.sheets, isPerfect) ? kAllWell : kFaultFound;
}

}  // namespace djc::grader
