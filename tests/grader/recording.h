// What one real compiler from the course did with a suite, as recorded in ../shared/field.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {

// A folder with the files that unpack_recording.py writes.
class Recording : public Scratch {
 public:
  // The suite's path is taken from ../shared.
  explicit Recording(const std::string& name, const std::string& suitePath = "field/suite")
      : suite(repositoryPath("../shared/" + suitePath)),
        year(name.substr(name.find('-') + 1)),
        failures_(contentsOf("../shared/field/recordings/" + name + ".fails")) {
    const std::string script = repositoryPath("tests/grader/unpack_recording.py");
    const Outcome outcome = run("python3 -B " + shellWord(script) + " " + name + " " + shellWord(suite));
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
  }

  // Whether the recording's list says that the compiler really gets this case wrong.
  bool getsWrong(std::string_view name) const { return std::ranges::count(splitWords(failures_), name) > 0; }

  const std::string suite;
  const std::string year;  // Of its edition.

 private:
  std::string failures_;
};

}  // namespace djc::testing
