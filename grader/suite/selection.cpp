// A case that was written for one edition may serve another: translated, or as it is if the reference gives it the same
// result there.
#include "grader/suite/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "grader/suite/translation.h"
#include "platform/program_path.h"
#include "platform/progress.h"
#include "support/text.h"
#include "support/words.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

bool namesAYear(const EditionOptions& options) {
  return std::ranges::any_of(options.words(), [](const std::string& word) { return word.starts_with("--edition="); });
}

// With several suites, each case's name begins with that of its suite, so that no two are alike. Where suites
// overlap, a case still counts once.
std::vector<Case> readAll(const std::vector<std::string>& suites, const EditionOptions& defaults,
                          std::vector<Case> (*read)(const std::string&, const EditionOptions&)) {
  std::vector<Case> cases;
  std::set<fs::path> seen;
  for (const std::string& suite : suites) {
    std::vector<Case> found = read(suite, defaults);
    if (found.empty()) throw SuiteError(fmt::format("there are no cases in {}", printable(suite)));
    for (Case& one : found) {
      if (suites.size() > 1) one.name = one.path;
      if (seen.insert(fs::absolute(one.path).lexically_normal()).second) cases.push_back(std::move(one));
    }
  }
  return cases;
}

// The edition that a case was written for, if that is not the one in which the reference objects to its .out file. It
// is that of the case's djc.flags. A case with none belongs to the default edition, or to that of the environment, only
// if its .out file holds there; otherwise that file is simply the staff's last word.
std::optional<Edition> otherEditionOf(const Question& question, const EditionOptions& environment, const Rules& rules) {
  Case original = question.asked;
  const EditionOptions stated = flagsOf(original.path + ".dj");
  for (const EditionOptions& flags : {flagsOf(original.path + ".dj", environment), stated}) {
    if (flags.edition() == question.edition) continue;
    original.flags = flags;
    if (!stated.empty() || prepare(original, rules).objection.empty()) return flags.edition();
  }
  return std::nullopt;
}

Question prepareAsItIs(Case read, const EditionOptions& flags, const EditionOptions& environment, const Rules& rules) {
  read.flags = flags;
  Question question = prepare(std::move(read), rules);
  if (question.objection.empty()) return question;
  const std::optional<Edition> writtenFor = otherEditionOf(question, environment, rules);
  if (writtenFor) question.skipReason = "it was written for " + describe(*writtenFor);
  return question;
}

Question prepareTranslated(Case read, const EditionOptions& flags, const Rules& rules) {
  const std::string obstacle = translateCase(read, flags);
  Question question = prepare(std::move(read), rules);
  question.edition = flags.edition();
  if (!obstacle.empty()) question.skipReason = "it cannot be translated: " + obstacle;
  return question;
}

}  // namespace

EditionOptions EditionSources::over(const EditionOptions& folder) const {
  EditionOptions options = namesAYear(commandLine) ? environment : folder;
  options.read(joinWords(commandLine.words()));
  return options;
}

std::string defaultSuite() {
  // Beside bin/ when installed or unpacked, and otherwise in the source tree that this program was built in.
  const fs::path folder = programFolder();
  const fs::path installed = folder.parent_path() / "share/djc/suite";
  if (fs::is_directory(installed)) return installed;
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (fs::exists(above / "tools/dj-grade.cpp") && fs::is_directory(above / "tests/cases")) {
      return above / "tests/cases";
    }
  }
  throw SuiteError(
      fmt::format("the default suite is not in {}; name a folder of cases", printable(installed.string())));
}

std::vector<Question> selectQuestions(const std::vector<std::string>& suites, const EditionSources& sources,
                                      const Rules& rules, const Stop& stop) {
  const bool isDefault = suites.empty();
  // What is translated comes from the edition of its folders alone, and goes to that of the other options alone.
  const bool translates = isDefault || sources.translates;
  std::vector<Case> cases = readAll(isDefault ? std::vector{defaultSuite()} : suites,
                                    translates ? EditionOptions() : sources.environment, readSuite);
  Progress progress;
  std::vector<Question> questions;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    progress.show(fmt::format("asking the reference: {} of {} cases", index, cases.size()));
    Case& read = cases[index];
    const EditionOptions flags = translates ? sources.alone() : sources.over(read.flags);
    Question question = stop.requested() ? Question{std::move(read), flags.edition()}
                        : translates     ? prepareTranslated(std::move(read), flags, rules)
                                         : prepareAsItIs(std::move(read), flags, sources.environment, rules);
    if (question.applies && (!isDefault || question.skipReason.empty())) questions.push_back(std::move(question));
  }
  return questions;
}

std::vector<Question> selectPairs(const std::vector<std::string>& folders, const EditionSources& sources) {
  if (folders.empty()) throw UsageError("--program needs a folder of .in and .out files");
  std::vector<Question> questions;
  for (const Case& pair : readAll(folders, sources.environment, readPairs)) {
    questions.push_back({pair, sources.over(pair.flags).edition(), *pair.expected});
  }
  return questions;
}

}  // namespace djc::grader
