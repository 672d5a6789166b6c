// Every program, generated or shrunk, is put to the reference first. The compiler sees only those that are fair and
// that end, so it is never blamed for what the language leaves open.
#include "grader/hunt/hunt.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "driver/pipeline.h"
#include "grader/judge/judge.h"
#include "grader/suite/record.h"
#include "platform/files.h"
#include "platform/process/descendants.h"
#include "platform/process/folders.h"
#include "platform/progress.h"
#include "reference/reducer/reducer.h"
#include "reference/source_printer.h"
#include "support/text.h"
#include "support/words.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr Effort kEffortOnRandomPrograms{1'000'000, false};
constexpr std::uint64_t kSeedsForEachPlantedError = 3;
constexpr int kReadableLines = 13;
constexpr int kRetries = 3;
constexpr std::uint64_t kProgramsForARetry = 200;

std::optional<Stage> stageOf(const Question& question) {
  const auto* rejection = std::get_if<Rejection>(&question.answer);
  return rejection != nullptr ? rejection->stage : std::nullopt;
}

struct Trial {
  Question question;
  Verdict verdict;

  bool showsFault() const { return verdict.fault != Fault::None && verdict.fault != Fault::Stopped; }
};

auto linesOf(const Trial& trial) { return std::ranges::count(trial.question.asked.source, '\n'); }

Case randomCase(std::uint64_t seed, const EditionOptions& flags, const Rules& rules) {
  const reference::GeneratorOptions options{flags.edition(), rules.level, rules.keepUnfair};
  reference::GeneratedProgram program = reference::generateProgram(seed, options);
  std::string source =
      reference::toSource(parseSource({"", program.source}, options.edition).value.value(), options.edition.precedence);
  if (seed % kSeedsForEachPlantedError == 0) source = reference::plantError(seed, source, options);
  return {.name = "program", .source = std::move(source), .input = std::move(program.input), .flags = flags};
}

class Hunter {
 public:
  Hunter(const Hunt& hunt, const Stop& stop) : hunt_(hunt), stop_(stop) { adoptOrphans(); }

  Trial attempt(Question question) {
    if (!question.isAsked()) return {std::move(question)};
    const Reply reply = askCompiler(compiler_, question.asked, hunt_.rules, hunt_.limits, folder_, stop_);
    Verdict verdict = judgeReply(reply, question, hunt_.rules);
    return {std::move(question), std::move(verdict)};
  }

  // Goes on from `seed` until a fault shows, and leaves it there, or until `count` programs have been tried in all.
  std::optional<Trial> search(const EditionOptions& flags, std::uint64_t& seed, std::uint64_t count) {
    for (; tried < count && !stop_.requested(); ++seed) {
      progress_.show(fmt::format("tried {} programs", tried));
      Trial trial = attempt(prepare(randomCase(seed, flags, hunt_.rules), hunt_.rules, kEffortOnRandomPrograms));
      if (trial.question.isAsked() && trial.verdict.fault != Fault::Stopped) ++tried;
      if (trial.showsFault()) return trial;
    }
    return std::nullopt;
  }

  // A smaller case counts if it is wrong in the same way, and has no more errors than before.
  Trial shrink(Trial best) {
    const Effort effort{2 * best.question.evaluatorSteps + 1000, false};
    const auto improves = [&](const std::string& source, const std::string& input) {
      if (stop_.requested()) return false;
      Case smaller = best.question.asked;
      smaller.source = source;
      smaller.input = input;
      Question question = prepare(std::move(smaller), hunt_.rules, effort);
      if (stageOf(question) != stageOf(best.question) || question.errorCount > best.question.errorCount) return false;
      Trial trial = attempt(std::move(question));
      if (trial.verdict.fault != best.verdict.fault) return false;
      best = std::move(trial);
      progress_.show(fmt::format("reducing: {} bytes", source.size()));
      return true;
    };
    const std::string input = best.question.asked.input;
    const Edition edition = best.question.edition;
    reference::reduce(best.question.asked.source, edition,
                      [&](const std::string& source) { return improves(source, input); });

    // A faulty program may read more than the reference does.
    const std::vector<std::string_view> numbers = splitWords(input);
    for (std::size_t count = best.question.numbersRead; count < numbers.size(); count = 2 * count + 1) {
      std::string shorter;
      for (const std::string_view number : std::span(numbers).first(count)) shorter += fmt::format("{}\n", number);
      if (improves(std::string(best.question.asked.source), shorter)) break;
    }
    return best;
  }

  std::string save(const Trial& trial, const std::string& path) const {
    const Case& found = trial.question.asked;
    // The .out file is for the whole compiler, whichever assignment was being tested.
    const Question whole = prepare(found, {.keepUnfair = true});
    writeFile(path + ".dj", found.source);
    fs::remove(path + ".in");
    fs::remove(path + ".out");
    if (!found.input.empty()) writeFile(path + ".in", found.input);
    if (whole.skipReason.empty()) writeFile(path + ".out", toText(whole.answer));
    std::string account = indentLines(printableLines(found.source), "    ") + "\n";
    if (!found.input.empty()) account += fmt::format("input:    {}\n", printable(joinWords(splitWords(found.input))));
    if (stop_.requested()) account += fmt::format("note:     it may shrink further, but {}\n", stop_.reason());
    const std::string repeat = hunt_.repeatCommand + " " + shellWord(path + ".dj");
    return account + fmt::format("{}\nsaved:    {}.dj\nrepeat:   {}\n", printableLines(trial.verdict.explanation),
                                 printable(path), printable(repeat));
  }

  std::uint64_t tried = 0;

 private:
  const Hunt& hunt_;
  const Stop& stop_;
  Command compiler_{hunt_.compiler, fs::current_path()};
  TemporaryFolder workspace_;
  TemporaryFolder folder_{workspace_.path()};
  Progress progress_;
};

}  // namespace

Findings fuzz(const Hunt& hunt, const EditionOptions& flags, std::uint64_t firstSeed, std::uint64_t count,
              const std::string& folder, const Stop& stop) {
  if (fs::exists(folder)) claimFolder(folder, flags);
  Hunter hunter(hunt, stop);
  std::uint64_t seed = firstSeed;
  std::optional<Trial> found = hunter.search(flags, seed, count);
  if (!found) return {false, fmt::format("No disagreement in {} programs.\n", hunter.tried)};
  std::uint64_t bestSeed = seed;
  Trial best = hunter.shrink(std::move(*found));
  // Now and then a program will not shrink far. Another that shows the fault usually does.
  for (int retry = 0; retry < kRetries && linesOf(best) > kReadableLines; ++retry) {
    found = hunter.search(flags, ++seed, std::min(count, 2 * hunter.tried + kProgramsForARetry));
    if (!found) break;
    Trial other = hunter.shrink(std::move(*found));
    if (linesOf(other) < linesOf(best)) std::tie(bestSeed, best) = std::pair(seed, std::move(other));
  }
  fs::create_directories(folder);
  claimFolder(folder, flags);
  // An earlier finding, perhaps of another compiler's, is not overwritten.
  std::string path = fmt::format("{}/seed-{}", folder, bestSeed);
  for (int copy = 2; fs::exists(path + ".dj"); ++copy) path = fmt::format("{}/seed-{}-{}", folder, bestSeed, copy);
  return {true, fmt::format("The compiler is wrong on the program of seed {}, which reduces to:\n\n{}", bestSeed,
                            hunter.save(best, path))};
}

Findings reduceCase(const Hunt& hunt, const Case& failing, const std::string& path, const Stop& stop) {
  Case unjudged = failing;
  unjudged.expected.reset();  // It would not hold for the smaller programs.
  Hunter hunter(hunt, stop);
  Trial trial = hunter.attempt(prepare(unjudged, hunt.rules, {.runsDjc = false}));
  const std::string name = printable(failing.path + ".dj");
  if (!trial.question.applies) throw UsageError(name + " does not reach that stage within that level");
  if (!trial.question.skipReason.empty()) throw UsageError(name + " cannot be judged: " + trial.question.skipReason);
  if (trial.verdict.fault == Fault::Stopped) return {false, fmt::format("Nothing was reduced: {}.\n", stop.reason())};
  if (!trial.showsFault()) return {false, fmt::format("The compiler agrees with the reference on {}.\n", name)};
  return {true, fmt::format("{} reduces to:\n\n{}", name, hunter.save(hunter.shrink(std::move(trial)), path))};
}

}  // namespace djc::grader
