// Students are taken a few at a time, so that only a few copies are on the disk at once. Each step runs in parallel for
// all of those students. Whatever is put off waits for the next round: see slices.h.
#include "grader/run/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "grader/run/steps.h"
#include "platform/progress.h"
#include "support/text.h"

namespace djc::grader {
namespace {

using State = Ledger::State;
using Job = std::function<std::optional<Verdict>(std::size_t)>;

// Enough that a worker seldom waits for the others at the end of a step.
constexpr std::size_t kStudentsForEachWorker = 4;

std::vector<std::size_t> whoPassed(const Ledger& ledger, Students students) {
  std::vector<std::size_t> passed(students.begin(), students.end());
  std::erase_if(passed, [&](std::size_t student) { return ledger.state(student) != State::Passed; });
  return passed;
}

class Session {
 public:
  Session(const Grading& grading, const Records& records, const std::string& workspace, const Stop& stop)
      : grading_(grading), records_(records), stop_(stop), steps_(grading, records, workspace, stop) {}

  void run() {
    while (!stop_.requested() && !records_.unfinished().empty()) runRound(records_.unfinished());
  }

 private:
  void runRound(Students students) {
    std::optional<double> seconds = stop_.secondsLeft();
    if (seconds) *seconds *= static_cast<double>(grading_.workers);
    buildSlices_.beginRound(records_.openBuilds(students).size(), seconds);
    trialSlices_.beginRound(records_.openTrials(students).size(), seconds);
    answerSlices_.beginRound(records_.openAnswers(students).size(), seconds);
    const std::size_t batch = kStudentsForEachWorker * grading_.workers;
    for (std::size_t first = 0; first < students.size() && !stop_.requested(); first += batch) {
      runBatch(students.subspan(first, std::min(batch, students.size() - first)));
    }
  }

  // The machine may have run short only because of the others, so a student in trouble gets a second try, alone.
  void runBatch(Students students) {
    steps_.isSecondTry = false;
    advance(students);
    std::vector<std::size_t> troubled;
    for (const std::size_t student : students) {
      if (!stop_.requested() && records_.reopenTroubled(student)) troubled.push_back(student);
    }
    steps_.removeFinishedHomes();
    steps_.isSecondTry = true;
    for (const std::size_t student : troubled) {
      advance({&student, 1});
      steps_.removeFinishedHomes();
    }
  }

  void advance(Students students) {
    steps_.makeHomes(students);
    runStep(records_.builds, records_.openBuilds(students),
            [&](std::size_t student) { return steps_.build(student, buildSlices_); });
    const std::vector<std::size_t> built = whoPassed(records_.builds, students);
    runStep(records_.trials, records_.openTrials(built),
            [&](std::size_t student) { return steps_.tryOut(student, trialSlices_); });
    const std::size_t questions = records_.questions.size();
    runStep(records_.answers, records_.openAnswers(whoPassed(records_.trials, built)), [&](std::size_t job) {
      return steps_.ask(job / questions, *records_.questions[job % questions], answerSlices_);
    });
  }

  void runStep(const Ledger& ledger, const std::vector<std::size_t>& jobs, const Job& job) {
    const auto settle = [&](std::size_t index) { ledger.settle(jobs[index], [&] { return job(jobs[index]); }); };
    runJobs(jobs.size(), steps_.isSecondTry ? 1 : grading_.workers, stop_, settle, [&] { showProgress(); });
    if (stop_.requested()) return;
    // A job that is still marked as started has lost its worker. Only a child that is not confined can have killed it.
    const State ifKilled = grading_.limits.confinement.isAny() ? State::Troubled : State::Failed;
    for (const std::size_t index : jobs) {
      if (ledger.state(index) != State::Started) continue;
      ledger.write(index, ifKilled, {.explanation = "the process that ran it was killed"});
    }
  }

  void showProgress() {
    const std::size_t all = records_.students.size() * records_.questions.size();
    progress_.show(fmt::format("graded {} of {} cases", all - records_.openAnswers(records_.unfinished()).size(), all));
  }

  const Grading& grading_;
  const Records& records_;
  const Stop& stop_;
  Steps steps_;
  Slices buildSlices_{grading_.buildSeconds};
  Slices trialSlices_{grading_.limits.seconds};
  Slices answerSlices_{grading_.limits.seconds};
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
