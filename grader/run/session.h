// Does the work of `dj-grade run`. Each student's work goes through three steps: it is built, its compiler is tried on
// the simplest of programs, and it is asked every question. A step is taken only if the one before has passed.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "grader/run/grading.h"
#include "grader/run/ledger.h"

namespace djc::grader {

struct Records {
  Records(std::vector<std::string> names, std::vector<const Question*> asked)
      : students(std::move(names)), questions(std::move(asked)) {}

  std::size_t answerOf(std::size_t student, std::size_t question) const {
    return student * questions.size() + question;
  }

  std::vector<std::string> students;
  std::vector<const Question*> questions;
  Ledger builds{students.size()};
  Ledger trials{students.size()};
  Ledger answers{students.size() * questions.size()};
  std::string breakdown;  // Why the session could not go on, if it could not.
};

// Fills in the ledgers, until they are full or a stop is requested. Students' copies are made in `workspace`.
void runSession(const Grading& grading, Records& records, const std::string& workspace, const Stop& stop);

}  // namespace djc::grader
