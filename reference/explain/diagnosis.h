// Says what went wrong when the DISM did not meet a goal, and whose fault that is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reference/explain/follower.h"

namespace djc::reference::lockstep {

// A goal that was not met.
struct Loss {
  Goal goal;
  Event miss;                    // What happened in its place.
  std::size_t operands = 0;      // How many the goal would have used up.
  const Place* place = nullptr;  // The variable or field that it reads.
};

// All that there is to go on.
struct Scene {
  const Comparison& comparison;
  const CheckedProgram& program;
  const Ledger& ledger;
  const StudentRun& run;  // As it is after the miss.
  const Loss& loss;
  std::vector<Executed> trace;  // From the last checkpoint to the miss.
};

// The run is at its mark.
Departure diagnose(const Comparison& comparison, const Ledger& ledger, StudentRun& run, const Loss& loss);

// Blames the code that missed the goal (misses.cpp).
Departure describeMiss(const Scene& scene);

// Whether the DISM halted with its stack close to its heap.
bool hasRunOut(const Loss& loss, const StudentRun& run);

// The rest is in findings.cpp.

// "this `for` " and the complaint, with "`for`: " and the symptom.
Departure blame(const CheckedProgram& program, ast::ExprId id, const std::string& complaint, std::string_view symptom,
                std::vector<Steps> steps = {});
// The same for a method's prologue or epilogue, which is `part`.
Departure blamePart(Span span, std::string_view part, const std::string& method, const std::string& complaint,
                    std::string_view symptom, std::vector<Steps> steps);

Departure blameDrift(const CheckedProgram& program, const Drift& drift);
Departure blameOverlap(const CheckedProgram& program, const Object& older, const Object& newer);
// `liberty` ran an operand that it should not have, or not yet.
Departure blameLiberty(const CheckedProgram& program, const Stretch& liberty);
// The code went the other way from a test whose value was `test`.
Departure blameTest(const CheckedProgram& program, ast::ExprId id, bool test);
Departure blameDispatch(const CheckedProgram& program, const Turn& call, MethodId entered, bool hasRunBefore);

// Whether the static class and method in the frame are those of the course's layout.
bool hasCourseNumbers(const CheckedProgram& program, const StudentRun& run, const Frame& frame);
// If the words that dispatch goes by are not those of the course's layout, says so, and blames their code too.
void addOddDispatchWords(Departure& departure, const CheckedProgram& program, const Ledger& ledger,
                         const StudentRun& run, const Frame& frame);

}  // namespace djc::reference::lockstep
