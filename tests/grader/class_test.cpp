// `dj-grade run --submissions`, and the Gradescope sample that is built on it.
#include <unistd.h>

#include "tests/grader/course.h"

namespace djc::testing {
namespace {

constexpr const char* kGradeTheClass =
    "dj-grade run --submissions class --build 'sh build.sh' --compiler ./dj2dism suite ";

void enrol(const Course& course, const std::string& student, const std::string& compiler) {
  course.write("class/" + student + "/source", "#!/bin/sh\n" + compiler + "\n");
  course.write("class/" + student + "/build.sh", "cp source dj2dism && chmod +x dj2dism\n");
}

}  // namespace

TEST_CASE("a class gets a row for each student, and a broken submission spoils no other") {
  const Course course;
  enrol(course, "good", "exec djc \"$1\"");
  enrol(course, "=rejects", "exit 1");
  enrol(course, "hangs", "exec sleep 20");
  enrol(course, "unbuilt", "");
  course.write("class/unbuilt/build.sh", "echo 'lexer.c:3: no such thing' >&2; exit 2");
  enrol(course, "slow", "");
  course.write("class/slow/build.sh", "exec sleep 20");
  course.run("mkdir class/empty class/.git; mkfifo class/good/pipe; ln -s nowhere class/good/link; touch class/notes");

  const std::string command = kGradeTheClass + std::string("--timeout 1 --build-timeout 1 -j4 ");
  const Outcome csv = course.run(command + "--format csv");
  CHECK(csv.status == 1);
  CHECK(csv.out == R"(student,score,max_score,passed,failed,not_run,steps_over_djc,note,"sum","typo"
"'=rejects",1,2,1,1,0,,"",0,1
"empty",0,2,0,2,0,,"the build exits with status 2",0,0
"good",2,2,2,0,0,1.00,"",1,1
"hangs",0,2,0,2,0,,"",0,0
"slow",0,2,0,2,0,,"the build is still running after the limit of 1 s",0,0
"unbuilt",0,2,0,2,0,,"the build exits with status 2",0,0
)");
  CHECK(!course.has("class/good/dj2dism"));
  expect(course.run(command + "--student unbuilt --student =rejects"), 1,
         {"FAIL  unbuilt", "| lexer.c:3: no such thing", "FAIL  =rejects: sum", "--student==rejects suite/sum.dj"});
  expect(course.run(command + "--student nobody"), 2, {"there is no student `nobody`"});
}

TEST_CASE("the overlay replaces a student's files, and is not led astray by links") {
  const Course course;
  enrol(course, "one", "exit 1");
  course.write("overlay/source", "#!/bin/sh\nexec djc \"$1\"\n");
  course.write("overlay/include/ast.h", "staff");
  course.write("outside/ast.h", "untouched");
  course.run("ln -s \"$PWD/outside\" class/one/include; ln -sf \"$PWD/outside/ast.h\" class/one/source");
  expect(course.run(kGradeTheClass + std::string("--overlay overlay")), 0, {"2 of 2"});
  CHECK(course.read("outside/ast.h") == "untouched");
}

TEST_CASE("a compiler that hangs cannot use up the deadline of the others") {
  const Course course;
  for (int number = 0; number < 40; ++number) course.write("suite/" + std::to_string(number) + ".dj", "main { 0; }");
  enrol(course, "first", "exec sleep 20");
  enrol(course, "second", "echo hlt 0 > \"${1%.dj}.dism\"");
  expect(course.run(kGradeTheClass + std::string("-j1 --timeout 0.5 --deadline 5 --format csv")), 1,
         {"not all cases were run: the deadline passed", "\"second\",40,42,40,2,0,"});
}

TEST_CASE("the first assignment can be graded for a whole class") {
  const Course course;
  course.write("class/a/add.dism", "rdn 1 mov 2 2 add 1 1 2 ptn 1 hlt 0");
  course.write("class/b/other.dism", "hlt 0");
  expect(course.run("dj-grade run --submissions class --program add.dism suite/sum.out --format gradescope"), 1,
         {"\"name\": \"a: sum\",\n      \"score\": 1.0", "there is no add.dism"});
}

TEST_CASE("the Gradescope sample grades a submission as an unprivileged user") {
  if (geteuid() != 0) {
    WARN("not run: only root can change to another user");
    return;
  }
  const Course course;
  course.run("mkdir -p autograder/results autograder/source/bin; cp -r suite " +
             shellWord(repositoryPath("samples/gradescope/run_autograder")) +
             " autograder/source; cp \"$(command -v dj-grade)\" autograder/source/bin");
  course.write("autograder/submission/Makefile", "dj2dism: source\n\tcp source $@\n\tchmod +x $@\n");
  course.write(
      "autograder/submission/source",
      "#!/bin/sh\ntest $(id -un) = nobody && grep -q readNat $1 && echo mov 1 42 ptn 1 hlt 0 > program.dism\n");
  expect(course.run("TMPDIR=/tmp AUTOGRADER=\"$PWD/autograder\" STUDENT=nobody autograder/source/run_autograder"), 0,
         {});
  const std::string results = course.read("autograder/results/results.json");
  CHECK(contains(results, "\"name\": \"sum\",\n      \"score\": 1.0"));
  CHECK(contains(results, "\"name\": \"typo\",\n      \"score\": 1.0"));
}

}  // namespace djc::testing
