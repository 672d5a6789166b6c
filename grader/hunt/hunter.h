// What `fuzz` and `reduce` share: trying a program on the compiler, and shrinking one that it gets wrong.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "grader/hunt/hunt.h"
#include "grader/judge/judge.h"
#include "platform/process/folders.h"
#include "platform/progress.h"

namespace djc::grader {

// The stage that must reject the program. There is none if it must be accepted.
std::optional<Stage> stageOf(const Question& question);

struct Trial {
  Question question;
  Verdict verdict;
  std::optional<Source> dism;  // What the compiler made of the program.

  bool showsFault() const { return verdict.fault != Fault::None && verdict.fault != Fault::Stopped; }
  std::size_t lineCount() const;
};

// A failure after it has been looked into.
struct Finding {
  Trial trial;
  bool repeats = true;  // If it does not, the program is the one that first failed.
  std::string note;
};

class Hunter {
 public:
  using Filter = std::function<bool(const Question&)>;

  Hunter(const Hunt& hunt, const Stop& stop) : hunt_(hunt), stop_(stop) {}

  // Why nothing can be learnt from this compiler, if it does not even accept `main { 0; }`.
  std::optional<std::string> obstacle(const EditionOptions& flags);

  // The compiler is not asked a question that is unfair.
  Trial attempt(Question question);
  // Tries a changed program, if it is as valid as that of `failure`. It counts only if it fails in the same way.
  std::optional<Trial> attemptVariant(const Trial& failure, std::string source, std::string input,
                                      const Filter& allows);

  // Checks that the failure repeats, shrinks it to a program that `allows` lets through, and checks again.
  Finding examine(const Trial& failure, const Filter& allows = nullptr);

  // Writes `path`.dj, .in and .out.
  static void save(const Finding& finding, const std::string& path);
  // What went wrong with the program in `path`.dj, and why.
  std::string explain(const Trial& failure, const std::string& path) const;
  // Shows the program that was saved as `path`, and what went wrong with it.
  std::string describe(const Finding& finding, const std::string& path) const;

  // The progress line is `heading`, and then the size of the program while one is being shrunk.
  void showProgress(std::string heading);
  void announce(const std::string& line);

 private:
  Trial attemptWithin(Question question, const Limits& limits);
  std::optional<std::string> doubtAbout(const Trial& failure);
  Trial shrink(Trial best, const Filter& allows);

  const Hunt& hunt_;
  const Stop& stop_;
  Command compiler_{hunt_.compiler, "."};
  TemporaryFolder workspace_;
  TemporaryFolder folder_{workspace_.path()};
  double slowestSeconds_ = 0;  // Of the compilations that ended in time.
  std::string heading_;
  std::optional<Progress> progress_{std::in_place};
};

// A random valid program, laid out for reading.
Case randomCase(std::uint64_t seed, const EditionOptions& flags, const reference::GeneratorOptions& options);

}  // namespace djc::grader
