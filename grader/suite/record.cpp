// A suite keeps the edition that it was recorded under, so that it means the same to whoever runs it.
#include "grader/suite/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>
#include <variant>

#include "grader/suite/translation.h"
#include "platform/files.h"
#include "support/text.h"
#include "support/words.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

bool isWithin(const fs::path& file, const fs::path& place) {
  const fs::path way = fs::absolute(file).lexically_normal().lexically_relative(fs::absolute(place).lexically_normal());
  return *way.begin() != "..";
}

// A program that is rejected only because it was written for another year was probably not meant to become a test of
// rejection.
std::string noteOnRejection(const Question& question) {
  if (!std::holds_alternative<Rejection>(question.answer)) return "";
  const std::optional<Edition> edition = editionThatAccepts(question.asked);
  if (!edition) return "";
  return fmt::format("wrote `reject` for {}.dj, which is valid with --edition={}\n", printable(question.asked.path),
                     edition->name);
}

}  // namespace

void claimFolder(const std::string& folder, const EditionOptions& flags, const std::vector<std::string>& own) {
  const fs::path file = fs::path(folder) / "djc.flags";
  if (flagsOf(file).edition() == flags.edition()) return;
  const std::string words = joinWords(flags.words());
  EditionOptions combined = flagsOf(file);
  combined.read(words);
  if (fs::exists(file) || combined.edition() != flags.edition()) {
    throw UsageError(
        fmt::format("{} is for another edition; change its djc.flags, or use another folder", printable(folder)));
  }
  for (const std::string& stem : stemsBelow(folder, ".dj")) {
    const fs::path program = fs::path(folder) / (stem + ".dj");
    if (std::ranges::any_of(own, [&](const std::string& place) { return isWithin(program, place); })) continue;
    throw UsageError(fmt::format("a djc.flags in {} would change the edition of {} too; use another folder",
                                 printable(folder), printable(stem + ".dj")));
  }
  writeFile(file, words + "\n");
}

Recording record(const std::vector<std::string>& suites, const EditionSources& sources, const Rules& rules,
                 bool overwrite) {
  Recording recording;
  std::string notes;
  std::size_t written = 0;
  std::size_t unchanged = 0;
  std::size_t skipped = 0;
  std::size_t kept = 0;
  for (const std::string& suite : suites) {
    if (readSuite(suite).empty()) throw SuiteError(fmt::format("there are no cases in {}", printable(suite)));
    const fs::path folder = fs::is_directory(suite) ? fs::path(suite) : (fs::path(".") / suite).parent_path();
    claimFolder(folder, sources.over(flagsOf(folder / "djc.flags", sources.environment)), suites);
    for (Case& read : readSuite(suite)) {
      const std::optional<Expectation> old = std::exchange(read.expected, std::nullopt);
      const Question question = prepare(read, rules);
      const std::string path = printable(read.path);
      if (!question.skipReason.empty()) {
        ++skipped;
        recording.account += fmt::format("skipped {}.dj: {}\n", path, question.skipReason);
      } else if (old && satisfies(question.answer, *old)) {
        ++unchanged;
      } else if (old && !overwrite) {
        ++kept;
        recording.account += fmt::format("kept {}.out, but the reference {}; --force replaces it\n", path,
                                         describeVerdict(question.answer, rules));
      } else {
        ++written;
        writeFile(read.path + ".out", toText(question.answer));
        notes += noteOnRejection(question);
      }
    }
  }
  if (!notes.empty())
    recording.account += notes + "to carry a suite over to another edition, use `dj-grade generate --from`\n";
  recording.account += fmt::format("{} written, {} unchanged, {} skipped{}\n", written, unchanged, skipped,
                                   kept > 0 ? fmt::format(", {} in disagreement", kept) : "");
  recording.isComplete = kept == 0;
  return recording;
}

}  // namespace djc::grader
