// Replays what real compilers from the course did with a suite. Each recording lists the cases that its compiler really
// gets wrong, and of the cases that are graded, those and no others must fail.
#include <algorithm>
#include <filesystem>
#include <string>

#include "support/text.h"
#include "tests/grader/course.h"
#include "tests/harness/shared.h"

namespace djc::testing {
namespace {

std::string sharedPath(const std::string& path) { return std::filesystem::absolute("../shared/" + path); }

// The year in a recording's name is its edition.
void checkMarks(const std::string& recording, const std::string& options, const std::string& suites) {
  const std::string replay = shellWord(sharedPath("field/replay")) + " " + recording;
  const Outcome outcome =
      Scratch().run("dj-grade run --format junit --timeout 60 --compiler " + shellWord(replay) +
                    " --edition=" + recording.substr(recording.find('-') + 1) + " " + options + " " + suites);
  const std::string listing = contentsOf(sharedPath("field/recordings/" + recording + ".fails"));
  const std::vector<std::string_view> listed = splitWords(listing);
  INFO(recording << " " << options << "\n" << outcome.err);
  std::size_t graded = 0;
  for (const std::string_view line : splitWords(outcome.out, "\n")) {
    if (!contains(line, "<testcase ") || contains(line, "<skipped ")) continue;
    ++graded;
    const std::string_view name = splitWords(line, "\"")[3];
    INFO(line);
    CHECK(contains(line, std::ranges::count(listed, name) > 0 ? "<failure " : "<system-out>"));
  }
  CHECK(graded >= 52);
}

}  // namespace

TEST_CASE("each recorded compiler fails just the cases that it gets wrong") {
  SKIP_WITHOUT_SHARED();
  const auto [recording, options] = GENERATE(table<std::string, std::string>({
      {"lexer-2016", "--stage lex"},
      {"lexer-2023", "--stage lex"},
      {"tree-2016", "--stage ast"},
      {"tree-2022", "--stage ast"},
      {"tree-2023", "--stage ast"},
      {"checker-2022", "--stage check --check-lines"},
      {"generator-2016", ""},
      {"generator-2017", ""},
      {"generator-2020", ""},
      {"generator-2022", ""},
  }));
  checkMarks(recording, options, shellWord(sharedPath("field/suite")));
}

TEST_CASE("the lines that the staff's checker names are all accepted") {
  SKIP_WITHOUT_SHARED();
  checkMarks("checker-2024", "--check-lines", shellWord(sharedPath("course-suite/2024")) + "/bad*.dj");
}

}  // namespace djc::testing
