// A failure of the grading machine is never a student's zero, and the Gradescope sample always leaves its results.
#include <unistd.h>

#include "grader/run/grading.h"
#include "tests/grader/class.h"

namespace djc::testing {
namespace {

// Runs a command where the folder `small` is a disk of its own, which no other process sees.
std::optional<Outcome> runWithDisk(const Course& course, const std::string& options, const std::string& command) {
  const std::string start = std::string("mkdir -p small; unshare -m") + (geteuid() == 0 ? "" : "Ur") + " sh -c ";
  const std::string mount = "mount -t tmpfs -o " + options + " none small";
  if (course.run(start + shellWord(mount)).status != 0) return std::nullopt;
  return course.run(start + shellWord(mount + "; TMPDIR=$PWD/small " + command));
}

// Makes a folder for PATH that has only these programs.
std::string pathWith(const Course& course, const std::string& programs) {
  course.run("mkdir tools; for name in dj-grade " + programs + "; do ln -s \"$(command -v $name)\" tools; done");
  return "PATH=$PWD/tools ";
}

void setUpGradescope(const Course& course) {
  course.run("mkdir -p autograder/results autograder/source/bin; cp -R suite " +
             shellWord(repositoryPath("samples/gradescope/run_autograder")) +
             " autograder/source; cp \"$(command -v dj-grade)\" autograder/source/bin");
}

constexpr const char* kRunGradescope =
    "TMPDIR=/tmp AUTOGRADER=\"$PWD/autograder\" STUDENT=nobody autograder/source/run_autograder";

}  // namespace

TEST_CASE("a temporary folder where no program can run is passed over") {
  const Class course;
  course.enrol("one");
  const std::optional<Outcome> outcome = runWithDisk(course, "noexec", Class::command());
  if (!outcome) SKIP("it needs a mount namespace");
  expect(*outcome, 0, {"2 of 2"});
}

TEST_CASE("a full disk gives no mark") {
  const Class course;
  course.enrol("copied");
  course.write("class/copied/large", std::string(300'000, 'x'));
  course.write("class/built/Makefile", ".DELETE_ON_ERROR:\ndj2dism:\n\thead -c 300000 /dev/zero > $@\n");
  course.enrol("run", std::string(kAcceptTheSimplest) + "head -c 300000 /dev/zero > program.dism; exit 0");
  course.enrol("small");
  const std::optional<Outcome> outcome = runWithDisk(course, "size=200k", Class::command("-j1 --format csv"));
  if (!outcome) SKIP("it needs a mount namespace");
  expect(*outcome, 2,
         {"\"built\",,2,0,0,2,,\"not marked: the disk", "\"copied\",,2,0,0,2,", "\"run\",,2,0,0,2,", "\"small\",2,2,",
          "3 of the submissions could not be marked: the disk that holds the temporary folder is full"});
}

TEST_CASE("a missing tool gives no mark") {
  const Class course;
  course.enrol("one");
  SECTION("the one that the staff named") {
    expect(course.run(pathWith(course, "") + Class::command("--format csv")), 2,
           {"\"one\",,2,", "make is not installed"});
  }
  SECTION("one that the build needs") {
    course.write("class/two/Makefile", "dj2dism:\n\tflex lexer.l\n");
    expect(course.run(pathWith(course, "make cp chmod djc") + Class::command("--format csv")), 2,
           {"\"one\",2,2,", "\"two\",,2,", "flex is not installed"});
  }
  SECTION("one that only root may run") {
    if (geteuid() != 0 || !canConfine()) SKIP("only root's submissions run as another user");
    course.script("private/tool", "exit 0");
    course.enrol("one", "tool");
    expect(course.run("chmod 700 private/tool; PATH=$PWD/private:$PATH " + Class::command()), 2,
           {"tool is not installed"});
  }
  SECTION("one that the compiler needs") {
    course.enrol("one", "exec java Main \"$1\"");
    expect(course.run(pathWith(course, "make cp chmod") + Class::command()), 2, {"java is not installed"});
  }
}

TEST_CASE("a student's own slip, or a mere message, is no trouble of ours") {
  const Class course;
  course.write("class/misspelt/Makefile", "dj2dism:\n\tgcx main.c\n");
  course.write("class/pleads/Makefile", "dj2dism:\n\t@echo 'sh: make: not found'; false\n");
  CHECK(course.scores() == "misspelt 0 pleads 0");
  CHECK(course.grade().status == 1);
}

TEST_CASE("a case for which no process could be started is tried again, and is never failed") {
  const Course course;
  const std::string fail = "{ echo 'mock: 1: Cannot fork' >&2; exit 2; }\n";
  course.script("once", kAcceptTheSimplest + ("mkdir \"$DJ_COMPILER_DIR/$1\" && " + fail) + "exec djc \"$1\"");
  expect(course.run("dj-grade run suite --compiler ./once"), 0, {"2 passed"});
  course.script("always", kAcceptTheSimplest + fail);
  expect(course.run("dj-grade run suite --compiler ./always"), 2,
         {"0 passed, 0 failed, 2 not run", "would not start another process"});
}

TEST_CASE("workers and memory fit what a container allows") {
  const Scratch root;
  const auto fitted = [&] {
    grader::Grading grading;
    grader::fitToMachine(grading, readAllowance(root.path()));
    return std::pair(grading.workers, grading.limits.memoryMegabytes);
  };
  const auto unlimited = fitted();
  CHECK(unlimited.second == 2048);
  SECTION("control groups, version 2") {
    root.write("proc/self/cgroup", "0::/jobs/ours\n");
    root.write("sys/fs/cgroup/jobs/ours/memory.max", "max\n");
    root.write("sys/fs/cgroup/jobs/ours/cpu.max", "max 100000\n");
    CHECK(fitted() == unlimited);
    root.write("sys/fs/cgroup/jobs/cpu.max", "50000 100000\n");
    CHECK(fitted().first == 1);
    root.write("sys/fs/cgroup/memory.max", "805306368\n");
  }
  SECTION("version 1") {
    root.write("proc/self/cgroup", "4:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    CHECK(fitted() == unlimited);
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000\n");
    CHECK(fitted().first == 1);
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "805306368\n");
  }
  CHECK(fitted().first == 1);
  CHECK(fitted().second == 640);
}

TEST_CASE("the Gradescope sample grades as an unprivileged user, and shows none of the server's paths") {
  if (geteuid() != 0) SKIP("only root can change to another user");
  const Course course;
  setUpGradescope(course);
  course.write("autograder/submission/Makefile", "dj2dism: source\n\tcp source $@\n");
  course.script("autograder/submission/source", std::string(kAcceptTheSimplest) + R"(test $(id -un) = nobody || exit 1
grep -q readNat $1 && echo mov 1 42 ptn 1 hlt 0 > program.dism
echo "$0 in $PWD")");
  expect(course.run(kRunGradescope), 0, {});
  const std::string results = course.read("autograder/results/results.json");
  CHECK(contains(results, "\"name\": \"sum\",\n      \"score\": 1.0"));
  CHECK(contains(results, "| ./dj2dism in .\""));
  for (const char* secret : {"dj-grade", "source/", "/tmp"}) CHECK(!contains(results, secret));
}

TEST_CASE("the Gradescope sample leaves its results even when dj-grade refuses to run") {
  const Course course;
  setUpGradescope(course);
  course.write("autograder/source/suite/sum.out", "nonsense");
  expect(course.run(kRunGradescope), 1, {"dj-grade: error:"});
  CHECK(contains(course.read("autograder/results/results.json"), "this score is not your mark"));
}

}  // namespace djc::testing
