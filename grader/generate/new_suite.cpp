// A suite from another edition's, and the writing of a suite of either kind.
#include "grader/generate/new_suite.h"

#include <fmt/format.h>

#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "grader/generate/handout.h"
#include "grader/suite/translation.h"
#include "platform/files.h"
#include "support/text.h"
#include "support/words.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

// Says why the case cannot be carried over, if it cannot. One that was unfair already is kept for `run --strict`.
std::string carryOver(const Case& old, const EditionOptions& flags, NewSuite& suite) {
  const Question fair = prepare(old, {});
  const Rules rules{.keepUnfair = !fair.skipReason.empty()};
  const Question before = rules.keepUnfair ? prepare(fair.asked, rules) : fair;
  if (!before.skipReason.empty()) return before.skipReason;
  if (!before.objection.empty()) {
    return fmt::format("its .out file does not hold in {}, where the reference {}", describe(before.edition),
                       before.objection);
  }
  // With nothing to say which year it is for or that it is meant to be rejected, it may well be another year's.
  const bool isInDoubt = before.errorCount > 0 && !old.expected && old.flags.empty();
  if (const std::optional<Edition> other = isInDoubt ? editionThatAccepts(old) : std::nullopt) {
    return fmt::format("it is invalid in {}, but valid with --edition={}; give it a djc.flags or a .out file",
                       describe(before.edition), other->name);
  }
  Case translated = before.asked;
  translated.expected = before.answer;
  if (std::string obstacle = translateCase(translated, flags); !obstacle.empty()) return obstacle;
  Question after = prepare(std::move(translated), rules);
  if (!after.skipReason.empty()) return "in translation, " + after.skipReason;
  if (!after.objection.empty()) return "of its translation, the reference " + after.objection;
  after.skipReason = fair.skipReason;
  suite.cases.push_back(std::move(after));
  return "";
}

// With the year even where it is the default, so that the suite means the same to whoever runs it.
std::string flagsText(const EditionOptions& flags) {
  std::vector<std::string> words = {fmt::format("--edition={}", flags.edition().name)};
  for (const std::string& word : flags.words()) {
    if (!word.starts_with("--edition=")) words.push_back(word);
  }
  return joinWords(words) + "\n";
}

void writeBelow(const std::string& folder, const std::string& name, std::string_view text) {
  const fs::path path = fs::path(folder) / name;
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error)
    throw SuiteError(fmt::format("cannot make {}: {}", printable(path.parent_path().string()), error.message()));
  writeFile(path, text);
}

}  // namespace

NewSuite translateSuite(const std::string& old, const EditionOptions& flags) {
  const std::vector<Case> cases = readSuite(old);
  if (cases.empty()) throw SuiteError(fmt::format("there are no cases in {}", printable(old)));
  NewSuite suite;
  for (const Case& one : cases) {
    const std::string obstacle = carryOver(one, flags, suite);
    if (!obstacle.empty()) suite.leftOut.push_back(one.name + ": " + obstacle);
  }
  if (!fs::is_directory(old)) return suite;
  for (const std::string& stem : stemsBelow(old, ".conf")) {
    if (fs::path(stem).filename() != "grade") continue;
    suite.otherFiles[stem + ".conf"] = readSuiteFile(fs::path(old) / (stem + ".conf")).text();
  }
  return suite;
}

void checkFolderIsFree(const std::string& folder, const EditionOptions& flags) {
  if (folder.empty()) throw UsageError("the name of the folder is empty");
  std::error_code unreadable;
  if (fs::exists(folder, unreadable) && !(fs::is_directory(folder, unreadable) && fs::is_empty(folder, unreadable))) {
    throw UsageError(fmt::format("{} exists and is not an empty folder; name a new one", printable(folder)));
  }
  EditionOptions combined = flagsOf(fs::path(folder) / "djc.flags");
  combined.read(flagsText(flags));
  if (combined.edition() != flags.edition()) {
    throw UsageError(
        fmt::format("a djc.flags above {} would change its edition; use another folder", printable(folder)));
  }
}

void writeSuite(const NewSuite& suite, const std::string& folder, const EditionOptions& flags) {
  writeBelow(folder, "djc.flags", flagsText(flags));
  writeBelow(folder, "handout.md", handoutFor(flags.edition()));
  for (const auto& [name, text] : suite.otherFiles) writeBelow(folder, name, text);
  for (const Question& question : suite.cases) {
    const Case& one = question.asked;
    writeBelow(folder, one.name + ".dj", one.source);
    writeBelow(folder, one.name + ".out", toText(question.answer));
    if (!one.input.empty()) writeBelow(folder, one.name + ".in", one.input);
  }
}

}  // namespace djc::grader
