// Chooses the questions of a run: reads the suites, settles each case's edition, and asks the reference.
#pragma once

#include <string>
#include <vector>

#include "grader/suite/question.h"
#include "platform/process/stop.h"

namespace djc::grader {

// A case's edition comes from the environment, then its folders' djc.flags, then the command line. An --edition on
// the command line sets the folders' flags aside altogether.
struct EditionSources {
  EditionOptions environment;
  EditionOptions commandLine;
  bool translates = false;  // Cases are rewritten for that edition, and not merely read under it.

  EditionOptions over(const EditionOptions& folder) const;
  EditionOptions alone() const { return over(environment); }
};

// The folder of our own cases, found from where this program is. Throws SuiteError.
std::string defaultSuite();

// With no suites, these are the cases of the default suite that are fair and can be translated to the edition.
// After a stop, the cases that remain are passed on without asking the reference. Throws SuiteError and FileError.
std::vector<Question> selectQuestions(const std::vector<std::string>& suites, const EditionSources& sources,
                                      const Rules& rules, const Stop& stop);

// The same for a program that is checked against pairs of input and output.
std::vector<Question> selectPairs(const std::vector<std::string>& folders, const EditionSources& sources);

}  // namespace djc::grader
