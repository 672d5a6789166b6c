// Replays what real compilers from the course did with a suite. Each recording lists the cases that its compiler really
// gets wrong, and of the cases that are graded, those and no others must fail.
#include <string>

#include "tests/grader/course.h"
#include "tests/grader/recording.h"
#include "tests/harness/shared.h"

namespace djc::testing {
namespace {

// `cases` follows the suite's path.
void checkMarks(const Recording& recording, const std::string& options, const std::string& cases = "") {
  const Outcome outcome =
      recording.run("dj-grade run --format junit --compiler ./compiler --edition=" + recording.year + " " + options +
                    " " + shellWord(recording.suite) + cases);
  INFO(recording.year << " " << options << "\n" << outcome.err);
  std::size_t graded = 0;
  for (const std::string_view line : splitWords(outcome.out, "\n")) {
    if (!contains(line, "<testcase ") || contains(line, "<skipped ")) continue;
    ++graded;
    const std::string_view name = splitWords(line, "\"")[3];
    INFO(line);
    CHECK(contains(line, recording.getsWrong(name) ? "<failure " : "<system-out>"));
  }
  CHECK(graded >= 52);
}

}  // namespace

TEST_CASE("each recorded compiler fails just the cases that it gets wrong", "[long]") {
  SKIP_WITHOUT_SHARED();
  const auto [name, options] = GENERATE(table<std::string, std::string>({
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
  checkMarks(Recording(name), options);
}

TEST_CASE("the lines that the staff's checker names are all accepted") {
  SKIP_WITHOUT_SHARED();
  checkMarks(Recording("checker-2024", "course-suite/2024"), "--check-lines", "/bad*.dj");
}

}  // namespace djc::testing
