// The two hunts that end with one program: `fuzz` up to its first finding, and `reduce`.
#include "grader/hunt/hunt.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "grader/hunt/hunter.h"
#include "grader/suite/record.h"
#include "support/words.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr Effort kEffortOnRandomPrograms{1'000'000, false};
constexpr std::size_t kReadableLines = 13;
constexpr int kRetries = 3;
constexpr std::uint64_t kProgramsForARetry = 200;
constexpr int kRunsToShowAFault = 3;

// The programs of one seed after another.
class Seeds {
 public:
  Seeds(Hunter& hunter, const Rules& rules, const Search& search, const Stop& stop)
      : seed(search.firstSeed), hunter_(hunter), rules_(rules), flags_(search.flags), stop_(stop) {}

  // Leaves `seed` at the program that shows a fault, or that a stop cut short.
  std::optional<Trial> nextFailure(std::uint64_t count) {
    for (; tried < count && !stop_.requested(); ++seed) {
      hunter_.showProgress(fmt::format("tried {} programs", tried));
      Trial trial = hunter_.attempt(question());
      if (trial.verdict.fault == Fault::Stopped) break;
      if (trial.question.isAsked()) ++tried;
      if (trial.showsFault()) return trial;
    }
    return std::nullopt;
  }

  std::uint64_t seed;
  std::uint64_t tried = 0;

 private:
  Question question() const {
    const reference::GeneratorOptions options{flags_.edition(), rules_.level, rules_.keepUnfair};
    Case asked = randomCase(seed, flags_, options);
    if (seed % kSeedsForEachPlantedError == 0) asked.source = reference::plantError(seed, asked.source, options);
    return prepare(std::move(asked), rules_, kEffortOnRandomPrograms);
  }

  Hunter& hunter_;
  const Rules& rules_;
  const EditionOptions& flags_;
  const Stop& stop_;
};

// An earlier finding, perhaps of another compiler's, is not overwritten.
std::string unusedPath(const std::string& folder, std::uint64_t seed) {
  std::string path = fmt::format("{}/seed-{}", folder, seed);
  for (int copy = 2; fs::exists(path + ".dj"); ++copy) path = fmt::format("{}/seed-{}-{}", folder, seed, copy);
  return path;
}

}  // namespace

Findings fuzz(const Hunt& hunt, const Search& search, const Stop& stop) {
  if (fs::exists(search.folder)) claimFolder(search.folder, search.flags);
  Hunter hunter(hunt, stop);
  if (const std::optional<std::string> obstacle = hunter.obstacle(search.flags)) return {true, *obstacle};
  Seeds seeds(hunter, hunt.rules, search, stop);
  std::optional<Trial> failure = seeds.nextFailure(search.count);
  if (!failure) {
    std::string account = fmt::format("No disagreement in {} programs.\n", seeds.tried);
    if (stop.requested())
      account += fmt::format("The program of seed {} was running when {}.\n", seeds.seed, stop.reason());
    return {false, account};
  }
  std::uint64_t bestSeed = seeds.seed;
  Finding best = hunter.examine(*failure);
  // Now and then a program will not shrink far. Another that shows the fault usually does.
  for (int retry = 0; retry < kRetries && best.repeats && best.trial.lineCount() > kReadableLines; ++retry) {
    ++seeds.seed;
    failure = seeds.nextFailure(std::min(search.count, 2 * seeds.tried + kProgramsForARetry));
    if (!failure) break;
    Finding other = hunter.examine(*failure);
    if (!other.repeats || other.trial.lineCount() >= best.trial.lineCount()) continue;
    best = std::move(other);
    bestSeed = seeds.seed;
  }
  fs::create_directories(search.folder);
  claimFolder(search.folder, search.flags);
  const std::string path = unusedPath(search.folder, bestSeed);
  Hunter::save(best, path);
  return {true, fmt::format("The compiler is wrong on the program of seed {}, which {}:\n\n{}", bestSeed,
                            best.repeats ? "reduces to" : "cannot be reduced", hunter.describe(best, path))};
}

Findings reduceCase(const Hunt& hunt, const Case& failing, const std::string& path, const Stop& stop) {
  Case unjudged = failing;
  unjudged.expected.reset();  // It would not hold for the smaller programs.
  const Question question = prepare(unjudged, hunt.rules, {.runsDjc = false});
  const std::string name = printable(failing.path + ".dj");
  if (!question.applies) throw UsageError(name + " does not reach that stage within that level");
  if (!question.skipReason.empty()) throw UsageError(name + " cannot be judged: " + question.skipReason);

  Hunter hunter(hunt, stop);
  if (const std::optional<std::string> obstacle = hunter.obstacle(failing.flags)) return {false, *obstacle};
  Trial trial = hunter.attempt(question);
  int passes = 0;
  for (; passes + 1 < kRunsToShowAFault && trial.verdict.fault == Fault::None; ++passes)
    trial = hunter.attempt(question);
  if (trial.verdict.fault == Fault::Stopped) {
    return {false, fmt::format("Nothing was reduced: {} was running when {}.\n", name, stop.reason())};
  }
  if (!trial.showsFault()) return {false, fmt::format("The compiler agrees with the reference on {}.\n", name)};

  const Finding finding =
      passes == 0 ? hunter.examine(trial)
                  : Finding{trial, false, "the failure does not repeat every time: the compiler passed at first"};
  if (!finding.repeats) {
    return {false, fmt::format("{} cannot be reduced:\n\nnote:     {}\n{}\n", name, finding.note,
                               hunter.explain(trial, failing.path))};
  }
  Hunter::save(finding, path);
  return {true, fmt::format("{} reduces to:\n\n{}", name, hunter.describe(finding, path))};
}

}  // namespace djc::grader
