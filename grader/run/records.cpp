// In each ledger, the jobs of one student lie together, and the students are in order.
#include "grader/run/records.h"

namespace djc::grader {

std::size_t Records::answerOf(std::size_t student, std::size_t question) const {
  return student * questions.size() + question;
}

std::vector<std::size_t> Records::openJobs(const Ledger& ledger, Students some, std::size_t jobsOfEach) {
  std::vector<std::size_t> jobs;
  for (const std::size_t student : some) {
    for (std::size_t job = student * jobsOfEach; job < (student + 1) * jobsOfEach; ++job) {
      if (ledger.isOpen(job)) jobs.push_back(job);
    }
  }
  return jobs;
}

bool Records::isFinished(std::size_t student) const {
  for (const Ledger* step : {&builds, &trials}) {
    if (step->state(student) != Ledger::State::Passed) return !step->isOpen(student);
  }
  return openAnswers({&student, 1}).empty();
}

std::vector<std::size_t> Records::unfinished() const {
  std::vector<std::size_t> found;
  for (std::size_t student = 0; student < students.size(); ++student) {
    if (!isFinished(student)) found.push_back(student);
  }
  return found;
}

bool Records::reopenTroubled(std::size_t student) const {
  bool isAny = builds.reopenIfTroubled(student) || trials.reopenIfTroubled(student);
  for (std::size_t question = 0; question < questions.size(); ++question) {
    isAny |= answers.reopenIfTroubled(answerOf(student, question));
  }
  return isAny;
}

}  // namespace djc::grader
