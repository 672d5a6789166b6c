// `dj-grade generate` and `dj-grade coverage`: makes a suite, and says what a suite tests.
#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "commands/dj_grade/subcommands.h"
#include "grader/coverage/coverage.h"
#include "grader/generate/new_suite.h"
#include "platform/files.h"
#include "support/text.h"

namespace djc::grader {
namespace {

std::string summaryOf(const NewSuite& suite, const std::string& folder, const Edition& edition) {
  const auto isInvalid = [](const Question& question) { return std::holds_alternative<Rejection>(question.answer); };
  const auto invalid = static_cast<std::size_t>(std::ranges::count_if(suite.cases, isInvalid));
  return fmt::format("{} valid and {} invalid cases for {} are in {}, with handout.md{}\n",
                     suite.cases.size() - invalid, invalid, describe(edition), printable(folder),
                     suite.leftOut.empty() ? "" : fmt::format("; {} left out", suite.leftOut.size()));
}

}  // namespace

int generateCommand(const Arguments& arguments) {
  const EditionOptions flags = arguments.editions.alone();
  const std::string& folder = arguments.output;
  checkFolderIsFree(folder, flags);
  const NewSuite suite =
      arguments.suites.empty() ? generateSuite(flags, arguments.seed) : translateSuite(arguments.suites.front(), flags);
  writeSuite(suite, folder, flags);

  const std::vector<CoveredTopic> coverage = measureCoverage(suite.cases, flags.edition());
  std::string text = summaryTable(coverage);
  text += listLacking(coverage).empty() ? "\n" : "`dj-grade coverage` names those without a case\n\n";
  for (const std::string& reason : suite.leftOut) text += fmt::format("left out {}\n", printable(reason));
  writeStandardOutput(text + summaryOf(suite, folder, flags.edition()));
  return kAllWell;
}

int coverageCommand(const Arguments& arguments) {
  const Stop stop(std::nullopt);
  const std::vector<Question> cases = selectQuestions(arguments.suites, arguments.editions, {}, stop);
  if (stop.requested()) return kAllWell;
  std::vector<Edition> editions;
  for (const Question& question : cases) {
    if (std::ranges::count(editions, question.edition) == 0) editions.push_back(question.edition);
  }
  std::string text;
  for (const Edition& edition : editions) {
    const auto counts = [&](const Question& question) { return question.edition == edition && question.isAsked(); };
    const std::vector<CoveredTopic> coverage = measureCoverage(cases, edition);
    text += fmt::format("{}Fair cases for {}: {}\n\n", text.empty() ? "" : "\n", describe(edition),
                        std::ranges::count_if(cases, counts));
    text += summaryTable(coverage) + (arguments.listsAll ? listAll(coverage) : listLacking(coverage));
  }
  writeStandardOutput(text);
  return kAllWell;
}

}  // namespace djc::grader
