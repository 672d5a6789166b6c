// `dj-grade run --submissions`: a row for each student, whatever state their work arrives in.
#include "tests/grader/class.h"

namespace djc::testing {

TEST_CASE("a class gets a row for each student, and a broken submission spoils no other") {
  const Class course;
  course.enrol("good");
  course.enrol("=rejects", std::string(kAcceptTheSimplest) + "exit 1");
  course.enrol("useless", "exit 1");
  course.write("class/unbuilt/Makefile", "dj2dism:\n\t@echo 'lexer.c:3: no such thing' >&2; exit 1\n");
  course.run("mkdir class/empty class/.git; mkfifo class/good/pipe; ln -s nowhere class/good/link; touch class/notes");

  const Outcome csv = course.grade("-j4 --format csv");
  CHECK(csv.status == 1);
  CHECK(csv.out == R"(student,score,max_score,passed,failed,not_run,steps_over_djc,note,"sum","typo"
"'=rejects",1,2,1,1,0,,"",0,1
"empty",0,2,0,2,0,,"the build exits with status 2",0,0
"good",2,2,2,0,0,1.00,"",1,1
"unbuilt",0,2,0,2,0,,"the build exits with status 2",0,0
"useless",0,2,0,2,0,,"the compiler does not accept `main { 0; }`, so no case can be marked",0,0
)");
  CHECK(!course.has("class/good/dj2dism"));
  expect(course.grade("--student unbuilt --student =rejects"), 1,
         {"FAIL  unbuilt", "| lexer.c:3: no such thing", "FAIL  =rejects: sum", "--student==rejects suite/sum.dj"});
  expect(course.grade("--student nobody"), 2, {"there is no student `nobody`"});
}

TEST_CASE("a build that hangs is stopped") {
  const Class course;
  course.write("class/slow/Makefile", "dj2dism:\n\tsleep 60\n");
  expect(course.grade("--build-timeout 0.05"), 1, {"the build is still running after the limit of 0.05 s", "0 of 2"});
}

TEST_CASE("the overlay replaces a student's files, and is not led astray by links") {
  const Class course;
  course.enrol("one", "exit 1");
  course.write("overlay/source", "#!/bin/sh\nexec djc \"$1\"\n");
  course.write("overlay/include/ast.h", "staff");
  course.write("outside/ast.h", "untouched");
  course.run("ln -s \"$PWD/outside\" class/one/include; ln -sf \"$PWD/outside/ast.h\" class/one/source");
  expect(course.grade("--overlay overlay"), 0, {"2 of 2"});
  CHECK(course.read("outside/ast.h") == "untouched");
}

TEST_CASE("a submission that was zipped inside a folder gets the mark of a clean one") {
  const Class course;
  course.enrol("once/hw5");
  course.write("class/once/__MACOSX/hw5/._source", "");
  course.write("class/once/.DS_Store", "");
  course.write("class/once/report.pdf", "");
  course.enrol("twice/hw5/my compiler");
  course.write("class/__MACOSX/once/._hw5", "");
  course.write("class/late.zip", "");
  // Here the subfolder is an earlier attempt, and the work is what lies beside it.
  course.enrol("broken/old");
  course.write("class/broken/Makefile", "dj2dism:\n\tfalse\n");
  CHECK(course.scores() == "broken 0 once 2 twice 2");
  expect(course.grade(), 1, {"class/late.zip is not graded"});
}

TEST_CASE("a lone subfolder stays where the staff's Makefile expects it") {
  const Class course;
  course.write("class/one/src/source", "#!/bin/sh\nexec djc \"$1\"\n");
  course.write("overlay/Makefile", "dj2dism: src/source\n\tcp $< $@\n");
  CHECK(course.scores("--overlay overlay") == "one 2");
}

TEST_CASE("what was built elsewhere is built again") {
  const Class course;
  const std::string foreign = "\xCF\xFA\xED\xFE from a Mac";
  for (const std::string student : {"bare", "foreign", "given", "object", "stale"}) course.enrol(student);
  course.write("class/foreign/dj2dism", foreign);
  course.script("class/stale/dj2dism", "exit 1");
  // With no prerequisites, a target that exists is up to date however old it is.
  course.write("class/bare/Makefile", "dj2dism:\n\tcp source $@\n");
  course.script("class/bare/dj2dism", "exit 1");
  course.write("class/object/Makefile", "dj2dism: main.o\n\tcp $< $@\nmain.o:\n\tcp source $@; chmod +x $@\n");
  course.write("class/object/main.o", foreign);
  // One object file is needed as it is, and the other is stale.
  course.write("class/given/Makefile",
               "dj2dism: main.o staff.o\n\tcp $< $@\nmain.o: source\n\tcp $< $@; chmod +x $@\n");
  course.write("class/given/main.o", foreign);
  course.write("class/given/staff.o", foreign);
  // A compiler that once worked earns nothing for a source that no longer builds.
  course.write("class/worse/Makefile", "dj2dism:\n\tfalse\n");
  course.script("class/worse/dj2dism", "exec djc \"$1\"");
  course.run("touch -t 202001010000 class/*/source");
  CHECK(course.scores() == "bare 2 foreign 2 given 2 object 2 stale 2 worse 0");
}

TEST_CASE("a compiler that is a script is kept, however it was zipped or saved") {
  const Class course;
  course.write("class/idle/Makefile", "all:\n");
  course.write("class/needs/Makefile", "all: dj2dism\n");
  course.write("class/uses/Makefile", "all:\n\tchmod +x dj2dism\n");
  for (const std::string student : {"idle", "needs", "uses"}) {
    course.write("class/" + student + "/dj2dism", "#!/bin/sh\r\nexec djc \"$1\"\r\n");
  }
  CHECK(course.scores() == "idle 2 needs 2 uses 2");
}

TEST_CASE("the first assignment can be graded for a whole class") {
  const Course course;
  course.write("class/a/hw1/add.dism", "rdn 1 mov 2 2 add 1 1 2 ptn 1 hlt 0");
  course.write("class/b/other.dism", "hlt 0");
  expect(course.run("dj-grade run --submissions class --program add.dism suite/sum.out --format gradescope"), 1,
         {"\"name\": \"a: sum\",\n      \"score\": 1.0", "there is no add.dism"});
}

}  // namespace djc::testing
