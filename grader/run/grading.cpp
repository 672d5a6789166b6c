// Students are taken a few at a time: their submissions are copied and built in parallel, and then their cases run in
// parallel. A compiler that keeps timing out is put off until all the others are done, so it cannot use up the
// deadline.
#include "grader/run/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <filesystem>
#include <numeric>
#include <utility>

#include "driver/pipeline.h"
#include "grader/judge/judge.h"
#include "grader/run/ledger.h"
#include "platform/files.h"
#include "platform/process/folders.h"
#include "platform/process/workers.h"
#include "platform/progress.h"
#include "support/text.h"

namespace djc::grader {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kSubmissionSizeLimit = 512 * kMegabyte;
constexpr std::uint64_t kProgramSizeLimit = 4 * kMegabyte;
constexpr std::uint64_t kBuildFileMegabytes = 512;
constexpr std::size_t kBuildLinesShown = 10;
constexpr std::size_t kStudentsForEachWorker = 4;
constexpr std::uint32_t kTimeoutsBeforePuttingOff = 2;

std::vector<std::string> findStudents(const Grading& grading) {
  if (grading.submissions.empty()) return {""};
  std::vector<std::string> students;
  for (const fs::directory_entry& entry : fs::directory_iterator(grading.submissions)) {
    const std::string name = entry.path().filename();
    std::error_code unreadable;
    if (!name.starts_with('.') && entry.is_directory(unreadable)) students.push_back(name);
  }
  if (students.empty()) throw UsageError(fmt::format("{} has no subfolders", printable(grading.submissions)));
  for (const std::string& wanted : grading.students) {
    if (std::ranges::count(students, wanted) == 0) {
      throw UsageError(fmt::format("there is no student {}", quote(wanted)));
    }
  }
  if (!grading.students.empty()) students = grading.students;
  std::ranges::sort(students, comesNaturallyBefore);
  return students;
}

class Session {
 public:
  Session(const Grading& grading, std::vector<const Question*> questions, const Stop& stop)
      : grading_(grading), questions_(std::move(questions)), stop_(stop) {}

  void run() {
    const std::size_t batch = kStudentsForEachWorker * grading_.workers;
    for (std::size_t first = 0; first < students_.size() && !stop_.requested(); first += batch) {
      const std::size_t last = std::min(first + batch, students_.size());
      if (isClass()) buildAll(first, last);
      askAll(first, last, isClass() ? kTimeoutsBeforePuttingOff : UINT32_MAX);
    }
    askAll(0, students_.size(), UINT32_MAX);
  }

  std::vector<Sheet> sheets() const {
    std::vector<Sheet> sheets;
    for (std::size_t student = 0; student < students_.size(); ++student) sheets.push_back(sheetOf(student));
    return sheets;
  }

 private:
  bool isClass() const { return !grading_.submissions.empty(); }
  std::string homeOf(std::size_t student) const {
    return isClass() ? homes_[student].path() : fs::current_path().string();
  }

  void runAll(const Ledger& ledger, const std::vector<std::size_t>& jobs, const std::function<void(std::size_t)>& job) {
    const auto showProgress = [&] {
      progress_.show(fmt::format("graded {} of {} cases", done_[0].load(), students_.size() * questions_.size()));
    };
    runJobs(
        jobs.size(), grading_.workers, stop_, [&](std::size_t index) { job(jobs[index]); }, showProgress);
    if (stop_.requested()) return;
    for (const std::size_t index : jobs) ledger.failIfUnfinished(index);
  }

  void buildAll(std::size_t first, std::size_t last) {
    std::vector<std::size_t> students(last - first);
    std::iota(students.begin(), students.end(), first);
    while (homes_.size() < last) homes_.emplace_back(workspace_.path());
    runAll(builds_, students, [&](std::size_t student) {
      builds_.settle(student, [&] { return build(student); });
      if (!builds_.hasPassed(student)) done_[0] += questions_.size();
    });
  }

  Verdict build(std::size_t student) const {
    const std::string home = homeOf(student);
    try {
      copySubmission(fs::path(grading_.submissions) / students_[student], home, kSubmissionSizeLimit);
    } catch (const FileError& error) {
      return {Fault::OverLimit, fmt::format("the submission cannot be copied: {}", error.what())};
    }
    if (!grading_.overlay.empty()) copyOverlay(grading_.overlay, home);
    handOver(home, grading_.limits.user);
    if (!grading_.build.empty()) {
      if (Verdict built = runBuild(home); built.fault != Fault::None) return built;
    }
    if (grading_.compiler.empty()) return {};
    const std::optional<std::string> obstacle = Command(grading_.compiler, home).obstacle();
    return obstacle ? Verdict{Fault::Crashes, "the compiler cannot be started: " + *obstacle} : Verdict{};
  }

  Verdict runBuild(const std::string& home) const {
    Limits limits = grading_.limits;
    limits.seconds = grading_.buildSeconds;
    limits.fileMegabytes = std::max(limits.fileMegabytes, kBuildFileMegabytes);
    const ChildResult child = runChild({{"/bin/sh", "-c", grading_.build}, home}, limits, stop_);
    if (child.end == ChildResult::End::Stopped) return {Fault::Stopped};
    if (child.end == ChildResult::End::Exited && child.status == 0) return {};
    return {Fault::Crashes, fmt::format("the build {}{}", child.account, excerptOf(child, kBuildLinesShown, true))};
  }

  void askAll(std::size_t first, std::size_t last, std::uint32_t timeoutsAllowed) {
    std::vector<std::size_t> jobs;
    for (std::size_t job = first * questions_.size(); job < last * questions_.size(); ++job) {
      if (answers_.isWaiting(job) && (!isClass() || builds_.hasPassed(job / questions_.size()))) jobs.push_back(job);
    }
    runAll(answers_, jobs, [&](std::size_t job) {
      const std::size_t student = job / questions_.size();
      if (timeouts_[student] >= timeoutsAllowed) return;
      answers_.settle(job, [&] {
        Verdict verdict = ask(student, *questions_[job % questions_.size()]);
        if (verdict.fault == Fault::TimesOut) ++timeouts_[student];
        return verdict;
      });
      ++done_[0];
    });
  }

  Verdict ask(std::size_t student, const Question& question) {
    const std::string home = homeOf(student);
    if (grading_.program.empty()) {
      if (std::exchange(lastStudent_, student) != student) folder_.emplace(workspace_.path());
      const Reply reply =
          askCompiler({grading_.compiler, home}, question.asked, grading_.rules, grading_.limits, *folder_, stop_);
      return judgeReply(reply, question, grading_.rules);
    }
    try {
      const std::string& name = grading_.program;
      const Source program(name, isClass() ? readUntrustedFile(home, name, kProgramSizeLimit) : programText_);
      return judgeProgram(program, question, grading_.rules);
    } catch (const FileError& error) {
      return {Fault::NoOutputFile, error.what()};
    }
  }

  std::string repeatLine(std::size_t student, const Question* question) const {
    std::string command = grading_.repeatCommand;
    if (isClass()) command += " --student=" + shellWord(students_[student]);
    const std::string path = question->asked.path + (grading_.program.empty() ? ".dj" : ".out");
    return "\nrepeat:   " + printable(command + " " + shellWord(path.starts_with('-') ? "./" + path : path));
  }

  Sheet sheetOf(std::size_t student) const {
    Sheet sheet{printable(students_[student])};
    const Result built = isClass() ? builds_.read(student, stop_) : Result{Status::Passed};
    if (built.status == Status::Failed) {
      // Any case repeats the build, but the student sees this, and must not learn a hidden one's name.
      const auto isVisible = [](const Question* question) {
        return weightingOf(question->asked.path).visibility == "visible";
      };
      const auto shown = std::ranges::find_if(questions_, isVisible);
      sheet.problem = built.explanation + (shown == questions_.end() ? "" : repeatLine(student, *shown));
    }
    for (std::size_t index = 0; index < questions_.size(); ++index) {
      Result result = answers_.read(student * questions_.size() + index, stop_);
      if (result.status == Status::Failed) result.explanation += repeatLine(student, questions_[index]);
      if (built.status != Status::Passed) {
        result = {built.status, 0, built.explanation.substr(0, built.explanation.find('\n'))};
      }
      sheet.results.push_back(std::move(result));
    }
    return sheet;
  }

  const Grading& grading_;
  std::vector<const Question*> questions_;
  const Stop& stop_;
  std::vector<std::string> students_ = findStudents(grading_);
  std::string programText_ = isClass() || grading_.program.empty() ? "" : readFile(grading_.program, kSourceSizeLimit);

  TemporaryFolder workspace_;
  std::deque<TemporaryFolder> homes_;  // Each student's copy.
  // Each worker's own: where it runs the compiler. No student gets a folder that another has had.
  std::optional<TemporaryFolder> folder_;
  std::optional<std::size_t> lastStudent_;
  Ledger builds_{students_.size()};
  Ledger answers_{students_.size() * questions_.size()};
  SharedArray<std::atomic<std::uint32_t>> timeouts_{students_.size()};
  SharedArray<std::atomic<std::size_t>> done_{1};
  Progress progress_;
};

}  // namespace

Report grade(const Grading& grading, const std::vector<Question>& questions, const Stop& stop) {
  Report report{.isClass = !grading.submissions.empty()};
  std::vector<const Question*> asked;
  for (const Question& question : questions) {
    const Test test{printable(question.asked.name), weightingOf(question.asked.path), question.djcSteps,
                    printable(question.skipReason)};
    (test.skipReason.empty() ? report.tests : report.skipped).push_back(test);
    if (test.skipReason.empty()) asked.push_back(&question);
  }
  if (asked.empty() && !report.skipped.empty()) {
    const Test& first = report.skipped.front();
    throw UsageError(fmt::format("every case is skipped; {} because {}", first.name, first.skipReason));
  }
  if (asked.empty()) throw UsageError("no case reaches that stage within that level");
  Session session(grading, std::move(asked), stop);
  session.run();
  report.sheets = session.sheets();
  return report;
}

}  // namespace djc::grader
