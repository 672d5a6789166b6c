// How far each student's work has got. It goes through three steps: it is built, its compiler is tried on the simplest
// of programs, and it is asked every question. A step is taken only if the one before has passed.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "grader/run/ledger.h"

namespace djc::grader {

// A student is an index into Records::students. It is also the number of their job in the first two ledgers.
using Students = std::span<const std::size_t>;

struct Records {
  Records(std::vector<std::string> names, std::vector<const Question*> asked)
      : students(std::move(names)), questions(std::move(asked)) {}

  // The number of a job in `answers`.
  std::size_t answerOf(std::size_t student, std::size_t question) const;

  // The jobs that are still to do for some students, whether or not the step before is done.
  std::vector<std::size_t> openBuilds(Students some) const { return openJobs(builds, some, 1); }
  std::vector<std::size_t> openTrials(Students some) const { return openJobs(trials, some, 1); }
  std::vector<std::size_t> openAnswers(Students some) const { return openJobs(answers, some, questions.size()); }

  bool isFinished(std::size_t student) const;
  std::vector<std::size_t> unfinished() const;
  // Lets the student's jobs that met trouble be tried again. Gives whether there were any.
  bool reopenTroubled(std::size_t student) const;

  std::vector<std::string> students;
  std::vector<const Question*> questions;
  Ledger builds{students.size()};
  Ledger trials{students.size()};
  Ledger answers{students.size() * questions.size()};
  std::string breakdown;  // Why grading could not go on, if it could not.

 private:
  static std::vector<std::size_t> openJobs(const Ledger& ledger, Students some, std::size_t jobsOfEach);
};

}  // namespace djc::grader
