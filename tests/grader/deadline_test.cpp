// What hangs must not use up the time of what would pass. No test here waits for its deadline: the mocks leave notes of
// what they were asked, and grading is interrupted once a note shows that the order was right.
#include "grader/run/slices.h"
#include "tests/grader/class.h"

namespace djc::testing {
namespace {

// Stands for a list of jobs, each with the seconds that it needs. Gives how many end before the deadline.
std::size_t countFinished(std::vector<double> jobs, double limit, double deadline) {
  grader::Slices slices(limit);
  std::size_t finished = 0;
  double slowest = 0;
  while (!jobs.empty()) {
    slices.beginRound(jobs.size(), deadline);
    std::vector<double> putOff;
    for (const double needed : jobs) {
      const double given = slices.seconds(slowest);
      deadline -= std::min(needed, given);
      if (deadline <= 0) return finished;
      if (needed <= given) ++finished;
      if (needed <= given) slowest = std::max(slowest, needed);
      if (needed > given && given < limit) putOff.push_back(needed);
    }
    jobs = putOff;
  }
  return finished;
}

// Interrupts the command when `notes` has a line `hangs` after `count` lines `passes`.
Outcome runUntilOnlyHangsAreLeft(const Course& course, const std::string& command, int count) {
  const std::string isOver =
      "awk '/passes/ { n++ } /hangs/ && n >= " + std::to_string(count) + " { found = 1 } END { exit !found }' notes";
  return course.run("touch notes; " + command + " -j1 --timeout 600 --deadline 40 & until " + isOver +
                    " || ! kill -0 $!; do sleep 0.02; done; kill $!; wait $!");
}

std::string mockThatHangsOn(const Course& course, const std::string& pattern) {
  const std::string notes = shellWord(course.path("notes"));
  return std::string(kAcceptTheSimplest) + "grep -q " + pattern + " \"$1\" && echo hangs >> " + notes +
         " && exec sleep 60\necho hlt 0 > \"${1%.dj}.dism\"; echo passes >> " + notes;
}

}  // namespace

TEST_CASE("slices let every job that can end do so, in Gradescope's ten minutes") {
  constexpr double kHangs = 1e9;
  const double needed = GENERATE(0.01, 0.5, 1.5);
  std::vector<double> jobs(94, kHangs);
  jobs.insert(GENERATE(true, false) ? jobs.begin() : jobs.end(), 100, needed);
  CHECK(countFinished(jobs, 10, needed < 1 ? 540 : 1080) == 100);
}

TEST_CASE("nothing is sliced where there is time enough") {
  grader::Slices slices(10);
  slices.beginRound(1000, std::nullopt);
  CHECK(slices.seconds() == 10);
  slices.beginRound(2, 540);
  CHECK(slices.seconds() == 10);
}

TEST_CASE("cases that hang do not use up the deadline of those that pass") {
  const Course course;
  for (int number = 0; number < 2; ++number) course.write("many/a" + std::to_string(number) + ".dj", "main { 1; }");
  for (int number = 0; number < 40; ++number) course.write("many/b" + std::to_string(number) + ".dj", "main { 2; }");
  course.script("mock", mockThatHangsOn(course, "1"));
  expect(runUntilOnlyHangsAreLeft(course, "dj-grade run many --compiler ./mock", 40), 143, {"40 passed, 0 failed"});
}

TEST_CASE("a student whose compiler hangs does not use up the deadline of the others") {
  const Class course;
  course.write("many/a.dj", "main { 1; }");
  for (int number = 0; number < 20; ++number) course.write("many/b" + std::to_string(number) + ".dj", "main { 2; }");
  course.enrol("first", mockThatHangsOn(course, "1"));
  course.enrol("second", mockThatHangsOn(course, "3"));
  const std::string command = "dj-grade run many --submissions class --build make --compiler ./dj2dism --format csv";
  expect(runUntilOnlyHangsAreLeft(course, command + " --trust-submissions", 41), 143,
         {"\"first\",20,21,20,0,1,", "\"second\",21,21,21,0,0,"});
}

TEST_CASE("a case that was put off still fails when it has had its whole time") {
  const Course course;
  for (int number = 0; number < 100; ++number) course.write("many/" + std::to_string(number) + ".dj", "main { 2; }");
  course.write("many/endless.dj", "main { 1; }");
  course.script("mock", R"(grep -q 1 "$1" && code='#L: jmp 0 #L' || code='hlt 0'; echo "$code" > "${1%.dj}.dism")");
  expect(course.run("dj-grade run many --compiler ./mock --deadline 60 -j1 --max-steps 200000000"), 1,
         {"100 passed, 1 failed", "reaches the step limit of 200000000"});
}

TEST_CASE("a deadline stops a compiler that hangs, and leaves a whole report") {
  const Course course;
  course.script("mock", "exec sleep 60");
  expect(course.run("dj-grade run --compiler ./mock --deadline 0.1 suite"), 1,
         {"the deadline passed", "0 passed, 0 failed, 2 not run"});
}

}  // namespace djc::testing
