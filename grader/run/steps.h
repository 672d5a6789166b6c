// The work of each step in records.h, as a worker does it, and the students' copies that it is done in.
#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "grader/run/grading.h"
#include "grader/run/records.h"
#include "grader/run/slices.h"
#include "platform/process/folders.h"

namespace djc::grader {

class Steps {
 public:
  // Throws FileError if the program that is to be graded cannot be read.
  Steps(const Grading& grading, const Records& records, std::string workspace, const Stop& stop);

  // These two are for the process that starts the workers, so that all of them know the same folders.
  void makeHomes(Students students);
  void removeFinishedHomes();

  // Each gives nothing if the job needs more than its slice of time, and throws if the machine fails it.
  std::optional<Verdict> build(std::size_t student, const Slices& slices) const;
  std::optional<Verdict> tryOut(std::size_t student, const Slices& slices);
  std::optional<Verdict> ask(std::size_t student, const Question& question, const Slices& slices);

  bool isSecondTry = false;

 private:
  std::optional<Reply> runCompiler(std::size_t student, const Case& asked, double seconds);
  Verdict runProgram(std::size_t student, const Question& question, const Rules& rules) const;

  const Grading& grading_;
  const Records& records_;
  std::string workspace_;
  const Stop& stop_;
  std::string programText_;                       // Of a lone program.
  SharedArray<std::atomic<double>> slowest_;      // Of the times that each student's compiler has taken.
  std::map<std::size_t, TemporaryFolder> homes_;  // The copy of each student who is under way.
  std::optional<TemporaryFolder> folder_;         // Each worker's own: where it runs a compiler.
};

}  // namespace djc::grader
