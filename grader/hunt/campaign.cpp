// `fuzz --keep-going`. A compiler's commonest fault shows in nearly every random program, and so hides the others. So
// after each finding, the fuzzer
//
//   1. reduces the program,
//   2. learns which of its traits the fault needs, by rewriting it without each in turn (needs.h),
//   3. files it with the findings that have the same cause (casebook.h), and
//   4. leaves what each cause needs out of the programs that follow.
//
// Leaving out a different few constructs from each program is swarm testing (Groce et al., 2012).
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "grader/hunt/avoidance.h"
#include "grader/hunt/casebook.h"
#include "grader/hunt/hunt.h"
#include "grader/hunt/hunter.h"
#include "grader/hunt/needs.h"
#include "grader/suite/record.h"
#include "support/words.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr Effort kEffortOnRandomPrograms{100'000, false};
constexpr std::uint32_t kMostErrorsToChooseFrom = 8;
constexpr std::uint64_t kProgramsBeforeBoldness = 60;  // Since the last finding.
constexpr std::uint64_t kDrawsForARecipe = 8;
constexpr std::uint64_t kMostDrawsForAProgram = 3000;

// A short program is quick to reduce, and seldom shows two faults at once. So the limit on length starts low.
constexpr std::size_t kFirstLengthLimit = 300;
constexpr std::size_t kLengthAddedForEachDraw = 10;

// The sort of program to make.
struct Recipe {
  reference::Level level = reference::Level::Classes;
  bool hasError = false;
};

std::string namesOf(const Traits& traits) {
  std::string names;
  for (const Trait& trait : traits) names += (names.empty() ? "" : ", ") + trait.name;
  return printable(names);
}

class Campaign {
 public:
  Campaign(const Hunt& hunt, const Search& search, const Stop& stop)
      : rules_(hunt.rules), search_(search), stop_(stop), hunter_(hunt, stop), random_(search.firstSeed) {}

  Findings run() {
    if (const std::optional<std::string> obstacle = hunter_.obstacle(search_.flags)) return {true, *obstacle};
    while (tried_ < search_.count && !stop_.requested() && ending_.empty()) {
      hunter_.showProgress(fmt::format("tried {} programs, found {} causes", tried_, casebook_.causes().size()));
      tryOneProgram();
    }
    return {!casebook_.causes().empty(), account()};
  }

 private:
  void tryOneProgram() {
    Recipe recipe;
    for (std::uint64_t draw = 0; draw < kMostDrawsForAProgram && !stop_.requested(); ++draw) {
      // Programs with classes are the likeliest to be thrown away, and would be rare if each had but one chance.
      if (draw % kDrawsForARecipe == 0) recipe = drawRecipe();
      const Traits banned = casebook_.bans(tried_ + draw - triedAtLastFinding_ > kProgramsBeforeBoldness, random_);
      const auto allows = [&](const Question& question) { return commonTraits(traitsOf(question), banned).empty(); };
      std::optional<Question> question = drawQuestion(recipe, banned);
      if (question && question->isAsked() && allows(*question))
        return judge(hunter_.attempt(std::move(*question)), allows);
    }
    if (!stop_.requested()) ending_ = "No program could be made that avoids them all, so mend these first.\n";
  }

  std::optional<Question> drawQuestion(const Recipe& recipe, const Traits& banned) {
    const std::uint64_t seed = search_.firstSeed + drawn_++;
    const reference::GeneratorOptions options{search_.flags.edition(), recipe.level, rules_.keepUnfair};
    Case asked = randomCase(seed, search_.flags, options);
    if (asked.source.size() > kFirstLengthLimit + kLengthAddedForEachDraw * drawn_) return std::nullopt;
    const std::optional<std::string> source = rewriteWithout(banned, asked.source, options.edition, random_);
    if (!source) return std::nullopt;
    asked.source = *source;
    return recipe.hasError ? withRareError(asked) : prepare(std::move(asked), rules_, kEffortOnRandomPrograms);
  }

  // A planted error brings its own classes, if it needs any.
  Recipe drawRecipe() {
    using enum reference::Level;
    const bool hasError = random_.below(kSeedsForEachPlantedError) == 0 && rules_.assignment != Assignment::Run;
    const bool hasClasses = random_.percent(hasError ? 15 : 75);
    return {std::min(rules_.level, hasClasses ? Classes : random_.pick({BareMain, Locals, Locals})), hasError};
  }

  // Of a few planted errors, this takes the kind that has been tried least, so that every rule soon has its turn.
  Question withRareError(const Case& valid) {
    const reference::GeneratorOptions options{search_.flags.edition(), rules_.level, rules_.keepUnfair};
    std::vector<std::pair<Traits, Question>> choices;
    for (std::uint32_t left = random_.between(1, kMostErrorsToChooseFrom); left > 0; --left) {
      Case invalid = valid;
      invalid.source = reference::plantError(random_.below(UINT32_MAX), valid.source, options);
      Question question = prepare(std::move(invalid), rules_);
      choices.emplace_back(traitsOfError(question), std::move(question));
    }
    auto& rarest =
        *std::ranges::min_element(choices, {}, [&](const auto& choice) { return turns_[namesOf(choice.first)]; });
    return std::move(rarest.second);
  }

  void judge(const Trial& trial, const Hunter::Filter& allows) {
    if (trial.verdict.fault == Fault::Stopped) {
      ending_ = fmt::format("Program {} was running when {}.\n", tried_ + 1, stop_.reason());
      return;
    }
    ++tried_;
    ++turns_[namesOf(traitsOfError(trial.question))];
    if (!trial.showsFault()) {
      if (const std::optional<Stage> stage = stageOf(trial.question)) ++rejections_[*stage];
      return;
    }
    const Finding finding = hunter_.examine(trial, allows);
    const Cause found{finding, needsOf(finding, hunter_, allows, random_)};
    // A finding that was cut short cannot be grouped, and most likely shows a fault that is already known.
    if (stop_.requested() && !casebook_.causes().empty()) {
      ending_ = fmt::format("Program {} failed too, and was being reduced when {}.\n", tried_, stop_.reason());
      return;
    }
    file(found);
  }

  void file(const Cause& found) {
    const Trial& trial = found.finding.trial;
    triedAtLastFinding_ = tried_;
    if (casebook_.add(found)) {
      hunter_.announce(fmt::format("Program {} shows a new fault{}.", tried_,
                                   found.needs.empty() ? "" : ", which needs " + namesOf(found.suspects())));
    }
    if (const std::optional<Stage> stage = stageOf(trial.question)) {
      casebook_.mergeMissedErrors(*stage, trial.verdict.fault, rejections_[*stage]);
    }
    if (found.finding.repeats && found.needs.empty()) {
      ending_ = "The first fault needs nothing that a program can do without, so mend it first.\n";
    }
    saveAll();
  }

  // The cases are saved after each finding, so that none is lost however the run ends. Those of an earlier run stay.
  void saveAll() {
    fs::create_directories(search_.folder);
    claimFolder(search_.folder, search_.flags);
    const std::vector<Cause>& causes = casebook_.causes();
    for (int number = 1; paths_.size() < causes.size(); ++number) {
      const std::string path = fmt::format("{}/fault-{}", search_.folder, number);
      if (!fs::exists(path + ".dj") && std::ranges::count(paths_, path) == 0) paths_.push_back(path);
    }
    for (std::size_t index = 0; index < causes.size(); ++index) Hunter::save(causes[index].finding, paths_[index]);
    for (; paths_.size() > causes.size(); paths_.pop_back()) {
      for (const char* extension : {".dj", ".in", ".out"}) fs::remove(paths_.back() + extension);
    }
  }

  std::string account() const {
    const std::vector<Cause>& causes = casebook_.causes();
    if (causes.empty()) return fmt::format("No disagreement in {} programs.\n{}", tried_, ending_);
    std::string text;
    for (std::size_t index = 0; index < causes.size(); ++index) {
      const Cause& cause = causes[index];
      text += fmt::format("Fault {}{}{}:\n\n{}\n", index + 1,
                          cause.needs.empty() ? "" : " needs " + namesOf(cause.suspects()),
                          cause.findingCount > 1 ? fmt::format(" (found {} times)", cause.findingCount) : "",
                          hunter_.describe(cause.finding, paths_[index]));
    }
    return text + fmt::format("Found {} fault{} in {} programs.\n{}", causes.size(), causes.size() == 1 ? "" : "s",
                              tried_, ending_);
  }

  const Rules& rules_;
  const Search& search_;
  const Stop& stop_;
  Hunter hunter_;
  reference::Random random_;
  Casebook casebook_;
  std::vector<std::string> paths_;  // One for each cause.

  std::uint64_t drawn_ = 0;  // Programs that were made, whether or not the compiler was given them.
  std::uint64_t tried_ = 0;
  std::uint64_t triedAtLastFinding_ = 0;
  std::map<std::string, std::uint64_t> turns_;  // For each kind of planted error.
  std::map<Stage, std::uint64_t> rejections_;   // The invalid programs that the compiler has rightly rejected.
  std::string ending_;                          // Why the campaign ends early, if there is more to say of that.
};

}  // namespace

Findings fuzzPastFaults(const Hunt& hunt, const Search& search, const Stop& stop) {
  if (fs::exists(search.folder)) claimFolder(search.folder, search.flags);
  return Campaign(hunt, search, stop).run();
}

}  // namespace djc::grader
