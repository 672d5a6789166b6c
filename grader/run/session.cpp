// Students are taken a few at a time, so that only a few copies are on the disk at once. Each step runs in parallel for
// all of those students. Whatever is put off waits for the next round: see slices.h.
#include "grader/run/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <filesystem>
#include <map>
#include <span>
#include <utility>

#include "driver/pipeline.h"
#include "grader/judge/cause.h"
#include "grader/judge/trouble.h"
#include "grader/run/building.h"
#include "grader/run/slices.h"
#include "platform/files.h"
#include "platform/progress.h"
#include "support/text.h"

namespace djc::grader {
namespace {

using State = Ledger::State;
using Job = std::function<std::optional<Verdict>(std::size_t)>;

constexpr std::uint64_t kProgramSizeLimit = 4 * kMegabyte;
constexpr std::size_t kStudentsForEachWorker = 4;
// DISM that never ends hangs too, so its steps are sliced as well, at about the speed of our simulator.
constexpr double kStepsInASecond = 500e6;
// The status of a process that SIGKILL ended, as a shell reports it.
constexpr int kKilledStatus = 137;

// Puts off a job that failed only because its slice ran out.
std::optional<Verdict> unlessCutShort(Verdict verdict, Fault fault, bool wasSliced) {
  return verdict.fault == fault && wasSliced ? std::nullopt : std::optional(std::move(verdict));
}

class Session {
 public:
  Session(const Grading& grading, Records& records, const std::string& workspace, const Stop& stop)
      : grading_(grading), records_(records), workspace_(workspace), stop_(stop) {}

  void run() {
    while (!stop_.requested()) {
      const std::vector<std::size_t> students = unfinished();
      if (students.empty()) return;
      beginRound(students);
      const std::size_t batch = kStudentsForEachWorker * grading_.workers;
      for (std::size_t first = 0; first < students.size() && !stop_.requested(); first += batch) {
        runBatch(std::span(students).subspan(first, std::min(batch, students.size() - first)));
      }
    }
  }

 private:
  // The jobs of each step that are still to do for some students, whether or not the step before is done.
  static std::vector<std::size_t> open(const Ledger& ledger, std::span<const std::size_t> students, std::size_t each) {
    std::vector<std::size_t> jobs;
    for (const std::size_t student : students) {
      for (std::size_t job = student * each; job < (student + 1) * each; ++job) {
        if (ledger.isOpen(job)) jobs.push_back(job);
      }
    }
    return jobs;
  }

  static std::vector<std::size_t> whoPassed(const Ledger& ledger, std::span<const std::size_t> students) {
    std::vector<std::size_t> passed(students.begin(), students.end());
    std::erase_if(passed, [&](std::size_t student) { return ledger.state(student) != State::Passed; });
    return passed;
  }

  bool isFinished(std::size_t student) const {
    for (const Ledger* step : {&records_.builds, &records_.trials}) {
      if (step->state(student) != State::Passed) return !step->isOpen(student);
    }
    return open(records_.answers, {&student, 1}, questionCount_).empty();
  }

  std::vector<std::size_t> unfinished() const {
    std::vector<std::size_t> students;
    for (std::size_t student = 0; student < records_.students.size(); ++student) {
      if (!isFinished(student)) students.push_back(student);
    }
    return students;
  }

  void beginRound(std::span<const std::size_t> students) {
    std::optional<double> seconds = stop_.secondsLeft();
    if (seconds) *seconds *= static_cast<double>(grading_.workers);
    buildSlices_.beginRound(open(records_.builds, students, 1).size(), seconds);
    trialSlices_.beginRound(open(records_.trials, students, 1).size(), seconds);
    answerSlices_.beginRound(open(records_.answers, students, questionCount_).size(), seconds);
  }

  // The machine may have run short only because of the others, so a student in trouble gets a second try, alone.
  void runBatch(std::span<const std::size_t> students) {
    const auto dropFinishedCopies = [&] {
      std::erase_if(homes_, [&](const auto& home) { return isFinished(home.first); });
    };
    isSecondTry_ = false;
    advance(students);
    std::vector<std::size_t> troubled;
    for (const std::size_t student : students) {
      if (!stop_.requested() && reopenTroubled(student)) troubled.push_back(student);
    }
    dropFinishedCopies();
    isSecondTry_ = true;
    for (const std::size_t student : troubled) {
      advance({&student, 1});
      dropFinishedCopies();
    }
  }

  bool reopenTroubled(std::size_t student) const {
    bool isAny = records_.builds.reopenIfTroubled(student) || records_.trials.reopenIfTroubled(student);
    for (std::size_t question = 0; question < questionCount_; ++question) {
      isAny |= records_.answers.reopenIfTroubled(records_.answerOf(student, question));
    }
    return isAny;
  }

  void advance(std::span<const std::size_t> students) {
    if (grading_.isClass()) {
      for (const std::size_t student : students) homes_.try_emplace(student, workspace_);
    }
    runStep(records_.builds, open(records_.builds, students, 1), [&](std::size_t job) { return build(job); });
    const std::vector<std::size_t> built = whoPassed(records_.builds, students);
    runStep(records_.trials, open(records_.trials, built, 1), [&](std::size_t job) { return tryOut(job); });
    const std::vector<std::size_t> working = whoPassed(records_.trials, built);
    runStep(records_.answers, open(records_.answers, working, questionCount_),
            [&](std::size_t job) { return ask(job); });
  }

  void runStep(const Ledger& ledger, const std::vector<std::size_t>& jobs, const Job& job) {
    const auto settle = [&](std::size_t index) { ledger.settle(jobs[index], [&] { return job(jobs[index]); }); };
    runJobs(jobs.size(), isSecondTry_ ? 1 : grading_.workers, stop_, settle, [&] { showProgress(); });
    if (stop_.requested()) return;
    // Only a child that is not confined can have killed its worker.
    const State ifKilled = grading_.limits.confinement.isAny() ? State::Troubled : State::Failed;
    for (const std::size_t index : jobs) {
      if (ledger.state(index) != State::Started) continue;
      ledger.write(index, ifKilled, {.explanation = "the process that ran it was killed"});
    }
  }

  void showProgress() {
    std::size_t done = 0;
    for (std::size_t student = 0; student < records_.students.size(); ++student) {
      done += questionCount_ - (isFinished(student) ? 0 : open(records_.answers, {&student, 1}, questionCount_).size());
    }
    progress_.show(fmt::format("graded {} of {} cases", done, records_.students.size() * questionCount_));
  }

  std::optional<Verdict> build(std::size_t student) const {
    if (!grading_.isClass()) return Verdict{};
    const double seconds = buildSlices_.seconds();
    return unlessCutShort(buildSubmission(grading_, records_.students[student], homes_.at(student), seconds, stop_),
                          Fault::TimesOut, seconds < grading_.buildSeconds);
  }

  std::optional<Verdict> tryOut(std::size_t student) {
    if (grading_.compiler.empty()) return Verdict{};
    const std::optional<Reply> reply =
        runCompiler(student, simplestCase(records_.questions.front()->asked.flags), trialSlices_.seconds());
    return reply ? std::optional(judgeSimplest(*reply)) : std::nullopt;
  }

  std::optional<Verdict> ask(std::size_t job) {
    const std::size_t student = job / questionCount_;
    const Question& question = *records_.questions[job % questionCount_];
    const double seconds = answerSlices_.seconds(slowest_[student]);
    const std::uint64_t steps = stepLimit(question, grading_.rules);
    const bool slicesSteps =
        seconds < grading_.limits.seconds && seconds * kStepsInASecond < static_cast<double>(steps);
    Rules rules = grading_.rules;
    if (slicesSteps) rules.maxSteps = std::llround(seconds * kStepsInASecond);

    if (grading_.compiler.empty())
      return unlessCutShort(runProgram(student, question, rules), Fault::Endless, slicesSteps);
    const std::optional<Reply> reply = runCompiler(student, question.asked, seconds);
    if (!reply) return std::nullopt;
    const std::optional<Verdict> verdict =
        unlessCutShort(judgeReply(*reply, question, rules), Fault::Endless, slicesSteps);
    return verdict ? withCause(*verdict, *reply, question, rules) : verdict;
  }

  // Nothing if it needs more than `seconds`, and may have more.
  std::optional<Reply> runCompiler(std::size_t student, const Case& asked, double seconds) {
    Limits limits = grading_.limits;
    limits.seconds = seconds;
    const std::string home = grading_.isClass() ? homes_.at(student).path() : std::filesystem::current_path().string();
    // In a class a folder is never used twice, since its own times and attributes could carry a note.
    std::optional<TemporaryFolder> fresh;
    TemporaryFolder& folder = grading_.isClass() ? fresh.emplace(workspace_)
                              : folder_          ? *folder_
                                                 : folder_.emplace(workspace_);
    Reply reply = askCompiler({grading_.compiler, home}, asked, grading_.rules, limits, folder, stop_);
    if (reply.child.timedOut && seconds < grading_.limits.seconds) return std::nullopt;
    if (reply.child.status == kKilledStatus && !isSecondTry_) throw Trouble("the machine may have run out of memory");
    if (reply.child.end == ChildResult::End::Exited)
      slowest_[student] = std::max(slowest_[student].load(), reply.seconds);
    for (std::string* text : {&reply.command, &reply.child.out, &reply.child.err, &reply.whyNoDism}) {
      forgetFolder(folder.path(), *text);
      if (grading_.isClass()) forgetFolder(home, *text);
    }
    return reply;
  }

  Verdict runProgram(std::size_t student, const Question& question, const Rules& rules) const {
    const std::string& name = grading_.program;
    if (!grading_.isClass()) return judgeProgram({name, programText_}, question, rules);
    const std::string& home = homes_.at(student).path();
    try {
      return judgeProgram({name, readUntrustedFile(home, name, kProgramSizeLimit)}, question, rules);
    } catch (const FileError& error) {
      Verdict verdict{Fault::NoOutputFile, error.what()};
      forgetFolder(home, verdict.explanation);
      return verdict;
    }
  }

  const Grading& grading_;
  Records& records_;
  const std::string& workspace_;
  const Stop& stop_;
  std::size_t questionCount_ = records_.questions.size();
  std::string programText_ =
      grading_.isClass() || grading_.program.empty() ? "" : readFile(grading_.program, kSourceSizeLimit);

  Slices buildSlices_{grading_.buildSeconds};
  Slices trialSlices_{grading_.limits.seconds};
  Slices answerSlices_{grading_.limits.seconds};
  SharedArray<std::atomic<double>> slowest_{records_.students.size()};  // Of the times that each compiler has taken.
  bool isSecondTry_ = false;

  std::map<std::size_t, TemporaryFolder> homes_;  // The copy of each student who is under way.
  std::optional<TemporaryFolder> folder_;         // Each worker's own: where it runs a lone compiler.
  Progress progress_;
};

}  // namespace

void runSession(const Grading& grading, Records& records, const std::string& workspace, const Stop& stop) {
  Session session(grading, records, workspace, stop);
  try {
    session.run();
  } catch (const std::exception& error) {
    records.breakdown = printable(error.what());  // What has been graded so far is still worth reporting.
  }
}

}  // namespace djc::grader
