// A lone compiler or program takes the same steps as a student's. Those that do not apply to it simply pass.
#include "grader/run/steps.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "grader/judge/cause.h"
#include "grader/judge/trouble.h"
#include "grader/run/building.h"
#include "platform/files.h"

namespace djc::grader {
namespace {

constexpr std::uint64_t kProgramSizeLimit = 4 * kMegabyte;
// DISM that never ends hangs too, so its steps are sliced as well, at about the speed of our simulator.
constexpr double kStepsInASecond = 500e6;
// The status of a process that SIGKILL ended, as a shell reports it.
constexpr int kKilledStatus = 137;

// Puts off a job that may have failed only because its slice ran out.
std::optional<Verdict> unlessCutShort(Verdict verdict, Fault fault, bool wasSliced) {
  return verdict.fault == fault && wasSliced ? std::nullopt : std::optional(std::move(verdict));
}

}  // namespace

Steps::Steps(const Grading& grading, const Records& records, std::string workspace, const Stop& stop)
    : grading_(grading),
      records_(records),
      workspace_(std::move(workspace)),
      stop_(stop),
      slowest_(records.students.size()) {
  if (!grading.isClass() && !grading.program.empty()) programText_ = readFile(grading.program, kSourceSizeLimit);
}

void Steps::makeHomes(Students students) {
  if (!grading_.isClass()) return;
  for (const std::size_t student : students) homes_.try_emplace(student, workspace_);
}

void Steps::removeFinishedHomes() {
  std::erase_if(homes_, [&](const auto& home) { return records_.isFinished(home.first); });
}

std::optional<Verdict> Steps::build(std::size_t student, const Slices& slices) const {
  if (!grading_.isClass()) return Verdict{};
  const double seconds = slices.seconds();
  return unlessCutShort(buildSubmission(grading_, records_.students[student], homes_.at(student), seconds, stop_),
                        Fault::TimesOut, seconds < grading_.buildSeconds);
}

std::optional<Verdict> Steps::tryOut(std::size_t student, const Slices& slices) {
  if (grading_.compiler.empty()) return Verdict{};
  const Case simplest = simplestCase(records_.questions.front()->asked.flags);
  const std::optional<Reply> reply = runCompiler(student, simplest, slices.seconds());
  return reply ? std::optional(judgeSimplest(*reply)) : std::nullopt;
}

std::optional<Verdict> Steps::ask(std::size_t student, const Question& question, const Slices& slices) {
  const double seconds = slices.seconds(slowest_[student]);
  const auto steps = static_cast<std::uint64_t>(std::llround(seconds * kStepsInASecond));
  const bool slicesSteps = seconds < grading_.limits.seconds && steps < stepLimit(question, grading_.rules);
  Rules rules = grading_.rules;
  if (slicesSteps) rules.maxSteps = steps;

  if (grading_.compiler.empty()) {
    return unlessCutShort(runProgram(student, question, rules), Fault::Endless, slicesSteps);
  }
  const std::optional<Reply> reply = runCompiler(student, question.asked, seconds);
  if (!reply) return std::nullopt;
  const std::optional<Verdict> verdict =
      unlessCutShort(judgeReply(*reply, question, rules), Fault::Endless, slicesSteps);
  return verdict ? withCause(*verdict, reply->dism, question, rules) : verdict;
}

std::optional<Reply> Steps::runCompiler(std::size_t student, const Case& asked, double seconds) {
  Limits limits = grading_.limits;
  limits.seconds = seconds;
  const std::string home = grading_.isClass() ? homes_.at(student).path() : std::filesystem::current_path().string();
  // A lone compiler's folder is used again, which is quicker. But a folder's own times could carry a note.
  std::optional<TemporaryFolder> forOneCase;
  std::optional<TemporaryFolder>& folder = grading_.isClass() ? forOneCase : folder_;
  if (!folder) folder.emplace(workspace_);

  Reply reply = askCompiler({grading_.compiler, home}, asked, grading_.rules, limits, *folder, stop_);
  if (reply.child.timedOut && seconds < grading_.limits.seconds) return std::nullopt;
  // If it is killed again with nothing else running, that is its own doing.
  if (reply.child.status == kKilledStatus && !isSecondTry) throw Trouble("the machine may have run out of memory");
  if (reply.child.end == ChildResult::End::Exited) {
    slowest_[student] = std::max(slowest_[student].load(), reply.seconds);
  }
  for (std::string* text : {&reply.command, &reply.child.out, &reply.child.err, &reply.whyNoDism}) {
    forgetFolder(folder->path(), *text);
    if (grading_.isClass()) forgetFolder(home, *text);
  }
  return reply;
}

Verdict Steps::runProgram(std::size_t student, const Question& question, const Rules& rules) const {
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

}  // namespace djc::grader
