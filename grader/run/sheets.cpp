// If a student's work did not get as far as the questions, the step where it ended stands for every one of them.
#include "grader/run/sheets.h"

#include <algorithm>

#include "grader/judge/cause.h"
#include "platform/process/command.h"
#include "support/text.h"
#include "support/words.h"

namespace djc::grader {
namespace {

std::string repeatLine(const Grading& grading, const std::string& student, const Question& question) {
  if (grading.repeatCommand.empty()) return "";
  std::string command = grading.repeatCommand;
  if (grading.isClass()) command += " --student=" + shellWord(student);
  if (question.asked.isTranslated) command += " --translate";
  const std::string path = question.asked.path + (grading.program.empty() ? ".dj" : ".out");
  return "\nrepeat:   " + printable(command + " " + fileWord(path));
}

// `explain` neither builds nor confines a submission, so it is not offered for a class.
std::string explainLines(const Grading& grading, const Question& question, const std::string& explanation) {
  if (grading.repeatCommand.empty() || grading.isClass()) return "";
  const bool mustAsk = question.asked.isTranslated && grading.explainCommand.find(" --translate") == std::string::npos;
  return linesToExplain(explanation, grading.explainCommand + (mustAsk ? " --translate" : ""),
                        question.asked.path + ".dj");
}

// No file holds a translated program, so whoever can repeat the case is shown it.
std::string translatedProgram(const Grading& grading, const Question& question) {
  if (!question.asked.isTranslated || grading.repeatCommand.empty()) return "";
  std::string program = indentLines(printableLines(question.asked.source), "          ");
  program.pop_back();
  return "\nprogram:  as translated to " + describe(question.edition) + ",\n" + program;
}

// Any case repeats a build, but the student sees this, and must not learn a hidden one's name.
std::string lineToRepeatBuild(const Grading& grading, const std::string& student, const Records& records) {
  const auto shown = std::ranges::find_if(records.questions, [](const Question* question) {
    return weightingOf(question->asked.path).visibility == "visible";
  });
  return shown == records.questions.end() || !grading.isClass() ? "" : repeatLine(grading, student, **shown);
}

}  // namespace

Sheet sheetOf(std::size_t student, const Records& records, const Grading& grading, const Stop& stop) {
  const std::string& name = records.students[student];
  Sheet sheet{printable(name)};
  const auto read = [&](const Ledger& ledger, std::size_t job) {
    Result result = ledger.read(job, records.breakdown.empty() ? stop.reason() : records.breakdown);
    const bool isTrouble = ledger.state(job) == Ledger::State::Troubled || !records.breakdown.empty();
    if (result.status == Status::NotRun && isTrouble) sheet.trouble = result.explanation;
    return result;
  };

  for (const Ledger* step : {&records.builds, &records.trials}) {
    const Result result = read(*step, student);
    if (result.status == Status::Passed) continue;
    if (result.status == Status::Failed) sheet.problem = result.explanation + lineToRepeatBuild(grading, name, records);
    const std::string firstLine = result.explanation.substr(0, result.explanation.find('\n'));
    sheet.results.assign(records.questions.size(), {result.status, 0, firstLine});
    return sheet;
  }
  for (std::size_t index = 0; index < records.questions.size(); ++index) {
    const std::size_t job = records.answerOf(student, index);
    Result& result = sheet.results.emplace_back(read(records.answers, job));
    if (records.answers.state(job) == Ledger::State::Started) result.explanation += " while this case was running";
    if (result.status != Status::Failed) continue;
    const Question& question = *records.questions[index];
    result.explanation += translatedProgram(grading, question) + repeatLine(grading, name, question) +
                          explainLines(grading, question, result.explanation);
  }
  return sheet;
}

}  // namespace djc::grader
