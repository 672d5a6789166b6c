// Sets a session up, runs it, and makes the report from its records.
#include "grader/run/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "grader/run/isolation.h"
#include "grader/run/session.h"
#include "grader/run/sheets.h"
#include "grader/run/students.h"
#include "platform/process/folders.h"
#include "support/text.h"

namespace djc::grader {
namespace {

constexpr std::uint64_t kMegabytesForOurselves = 128;
// Where memory is short, we would sooner run fewer jobs than fail a build that is only large.
constexpr std::uint64_t kMegabytesForEachWorker = 1024;

std::vector<Sheet> gradeEveryone(Grading grading, std::vector<const Question*> asked, const std::vector<Question>& all,
                                 const Stop& stop) {
  Records records(findStudents(grading), std::move(asked));
  const bool runsStudentsCode = grading.isClass() && !(grading.compiler.empty() && grading.build.empty());
  const TemporaryFolder workspace(runsStudentsCode ? temporaryFolderForPrograms() : temporaryFolder());
  workspace.letOthersThrough();
  if (runsStudentsCode && !grading.trustsSubmissions) {
    grading.limits.confinement = confinementFor(grading, all, workspace.path(), stop);
    grading.rules.hidesNames = true;
  }
  runSession(grading, records, workspace.path(), stop);
  std::vector<Sheet> sheets;
  for (std::size_t student = 0; student < records.students.size(); ++student) {
    sheets.push_back(sheetOf(student, records, grading, stop));
  }
  return sheets;
}

}  // namespace

Report grade(const Grading& grading, const std::vector<Question>& questions, const Stop& stop) {
  Report report{.isClass = grading.isClass()};
  std::vector<const Question*> asked;
  for (const Question& question : questions) {
    const Test test{printable(question.asked.name), weightingOf(question.asked.path), question.djcSteps,
                    printable(question.skipReason)};
    (test.skipReason.empty() ? report.tests : report.skipped).push_back(test);
    if (test.skipReason.empty()) asked.push_back(&question);
  }
  if (asked.empty() && !report.skipped.empty()) {
    // A lone compiler has failed nothing. A class would get marks that mean nothing.
    report.sheets.emplace_back();
    if (!report.isClass) return report;
    const Test& first = report.skipped.front();
    throw UsageError(fmt::format("every case is skipped; {} because {}", first.name, first.skipReason));
  }
  if (asked.empty()) throw UsageError("no case reaches that stage within that level");
  report.sheets = gradeEveryone(grading, std::move(asked), questions, stop);
  return report;
}

void fitToMachine(Grading& grading, const Allowance& allowance) {
  grading.workers = allowance.processors;
  if (!allowance.memoryBytes) return;
  const std::uint64_t megabytes = std::max(*allowance.memoryBytes / kMegabyte, 2 * kMegabytesForOurselves);
  const std::uint64_t spare = megabytes - kMegabytesForOurselves;
  grading.workers = std::clamp<std::size_t>(spare / kMegabytesForEachWorker, 1, allowance.processors);
  grading.limits.memoryMegabytes = std::min<std::uint64_t>(grading.limits.memoryMegabytes, spare / grading.workers);
}

}  // namespace djc::grader
