// dj-grade against compilers that misbehave. Every mock is bounded, so that it would end by itself if a limit failed.
#include <unistd.h>

#include <csignal>

#include "platform/process/host.h"
#include "tests/grader/class.h"

namespace djc::testing {
namespace {

// Both cases must fail: the valid program, and the one whose rejection a crash or a timeout could pass for.
void expectBothToFail(const std::string& body, const std::string& options, std::string_view account) {
  const Course course;
  course.script("mock", kAcceptTheSimplest + body);
  expect(course.run("dj-grade run --compiler ./mock suite " + options), 1, {"0 passed, 2 failed", account});
}

// Mocks list the processes that they start in a file. One that we did not adopt may wait a while to be reaped.
void expectNoSurvivors(const Course& course, const std::string& list) {
  REQUIRE(!course.read(list).empty());
  CHECK(course.run("for id in $(cat " + list + "); do ps -o stat= -p $id; done | grep -v Z").out.empty());
}

}  // namespace

TEST_CASE("a crash is never a rejection") {
  expectBothToFail("kill -SEGV $$", "", "crashes with signal 11 (Segmentation fault");
  expectBothToFail("sh -c 'kill -ABRT $$'; exit $?", "", "crashes with signal 6");
  expectBothToFail("exit 139", "", "crashes with signal 11");
  expectBothToFail("no-such-program", "", "cannot be started");
}

TEST_CASE("a sanitiser is told to end a crash with a signal, and to pass over leaks") {
  const Course course;
  course.script("mock", "echo $ASAN_OPTIONS $UBSAN_OPTIONS");
  expect(course.run("dj-grade run --compiler ./mock suite/sum.dj"), 1,
         {"| abort_on_error=1:detect_leaks=0 abort_on_error=1"});
}

TEST_CASE("a compiler that is not there rejects nothing") {
  const auto [command, obstacle] = GENERATE(table<std::string, std::string>({
      {"./absent", "there is no such program as ./absent"},
      {"./plain", "./plain is not executable"},
      {"sh absent.sh", "there is no absent.sh"},
      {"sh -e ./absent", "there is no ./absent"},
  }));
  const Course course;
  course.write("plain", "");
  course.write("class/one/plain", "");
  const std::string grade = "dj-grade run suite --compiler " + shellWord(command);
  expect(course.run(grade), 2, {obstacle});
  expect(course.run(grade + " --submissions class" + trustIfNeedBe()), 1,
         {"0 of 2", "the compiler cannot be started: " + obstacle});
}

TEST_CASE("neither a comment nor, if asked, a name gives the answer away") {
  const Course course;
  course.write("told/good1.dj", "main { // Prints 42; é!\n  printNat(42); } ///7");
  course.script("class/one/mock", std::string(kAcceptTheSimplest) + "echo \"$1\"; cat \"$1\"");
  expect(course.run("dj-grade run told --compiler class/one/mock"), 1,
         {"| good1.dj\n", "| main { // xxxxxx xx; é!\n", "|   printNat(42); } ///x\n"});
  expect(course.run("dj-grade run told --compiler class/one/mock --hide-names"), 1,
         {"FAIL  good1", "| program.dj\n", "--hide-names told/good1.dj"});
}

TEST_CASE("a compiler that hangs is stopped") {
  expectBothToFail("sleep 20; exit 1", "--timeout 0.1", "is still running after the limit of 0.1 s");
  expectBothToFail("trap '' TERM; exec >&- 2>&-; sleep 20; exit 1", "--timeout 0.1", "is still running");
}

TEST_CASE("a flood of output is never a pass") {
  expectBothToFail("djc \"$1\"; status=$?; yes | head -c 3000000; exit $status", "--max-output 1",
                   "prints more than the limit of 1 MB");
  expectBothToFail("exec head -c 3000000 /dev/zero > big", "--max-file-size 1", "larger than the limit of 1 MB");
}

TEST_CASE("memory and processes are limited over all that a compiler starts") {
  expectBothToFail("head -c 40000000 /dev/zero | tail | sleep 20; exit 1", "--max-memory 20", "20 MB of memory");
  expectBothToFail("for i in 1 2 3 4 5 6 7 8; do sleep 20 & done; wait; exit 1", "--max-processes 5",
                   "more than the limit of 5 processes");
}

TEST_CASE("what a compiler leaves running is killed") {
  const Course course;
  course.script("mock", R"((sleep 20 & echo $! >> "$DJ_COMPILER_DIR/started"); exec djc "$1")");
  expect(course.run("dj-grade run --compiler ./mock suite"), 0, {"2 passed"});
  expectNoSurvivors(course, "started");
}

#ifdef DJC_LINUX_HOST
TEST_CASE("nothing that a compiler starts outlives it, even in a session of its own", "[native]") {
  const Course course;
  course.script("mock", R"(list="$DJ_COMPILER_DIR/started"
sleep 20 & echo $! >> "$list"
setsid sh -c '(setsid sleep 20 & echo $! >> "$0"); echo $$ >> "$0"; touch ready; exec sleep 20' "$list" &
until test -e ready; do sleep 0.01; done
exec djc "$1")");
  expect(course.run("dj-grade run --compiler ./mock suite"), 0, {"2 passed"});
  expectNoSurvivors(course, "started");
}
#endif

TEST_CASE("a compiler is started under the name that was typed") {
  const Course course;
  course.write("bin/name.c", "#include <stdio.h>\nint main(int count, char** words) { return puts(words[0]), 1; }");
  REQUIRE(course.run("cc bin/name.c -o dj2dism && cp dj2dism bin").status == 0);
  const auto [command, name] = GENERATE(table<std::string, std::string>({
      {"./dj2dism", "./dj2dism"},
      {"dj2dism", "dj2dism"},
      {"bin/dj2dism -O0", "bin/dj2dism"},
      {"../work/dj2dism", "../work/dj2dism"},
      {"LEVEL=1 ./dj2dism 2>&1", "./dj2dism"},
      {"env ./dj2dism", "./dj2dism"},
  }));
  expect(course.run("dj-grade run suite --compiler " + shellWord(command)), 1, {"| " + name + "\n"});
  CHECK(course.has("bin/name.c"));
}

TEST_CASE("a script can still find the files beside it") {
  const Course course;
  course.script("bin/real", "exec djc \"$1\"");
  course.script("bin/wrapper", R"sh(exec "$(dirname "$0")/real" "$1")sh");
  expect(course.run("dj-grade run suite --compiler bin/wrapper"), 0, {"2 passed"});
}

TEST_CASE("compilers that accept everything, reject everything or write nothing") {
  const Course course;
  course.emitter("accepts", "hlt 0");
  expect(course.run("dj-grade run --compiler ./accepts suite"), 1,
         {"0 passed", "expected: the program prints 42, then halts with code 0",
          "happened: the program prints nothing, then halts with code 0", "a semantic error on line 3",
          "the compiler accepts it"});
  course.script("rejects", std::string(kAcceptTheSimplest) + "printf 'Syntax error\\n\\tat the end'; exit 255");
  expect(course.run("dj-grade run --compiler ./rejects suite"), 1,
         {"pass  typo", "FAIL  sum", "rejects it, and exits with status 255", "| Syntax error\n", "|     at the end"});
  expect(course.run("dj-grade run --compiler true suite"), 1, {"0 passed", "but there is no sum.dism"});
}

TEST_CASE("DISM that is wrong in itself fails") {
  const auto [dism, options, account] = GENERATE(table<std::string, std::string, std::string>({
      {"mov 1 42 ptn 1 #L: jmp 0 #L", "", "prints 42, then reaches the step limit"},
      {"mov 1 42 ptn 1 hlt 0", "--max-steps 2", "reaches the step limit of 2"},
      {"#L: ptn 1 jmp 0 #L", "", "reaches the output limit"},
      {"mov 1 42 ptn 1", "", "prints 42, then faults"},
      {"rdn 1 rdn 1 hlt 0", "", "asks for a number that the input does not have"},
      {"mov 1 42 ptn 1 hlt 1", "", "halts with code 42"},
      {"move 1 42", "", "faults: sum.dism:1:"},
      {"mov 1 42 ptn 1 bgt 0 0 0 hlt 0", "", "bgt"},
      {"mov 1 42 ptn 1 blt 0 0 0 hlt 0", "--edition=2022", "blt"},
  }));
  const Course course;
  course.emitter("mock", dism);
  expect(course.run("dj-grade run --compiler ./mock suite/sum.dj " + options), 1, {"0 passed, 1 failed", account});
}

TEST_CASE("the output must be a plain file") {
  const Course course;
  course.write("right.dism", "mov 1 42 ptn 1 hlt 0\n");
  course.script("mock", std::string(kAcceptTheSimplest) + GENERATE("ln -s \"$DJ_COMPILER_DIR/right.dism\" sum.dism",
                                                                   "mkfifo sum.dism", "mkdir sum.dism"));
  expect(course.run("dj-grade run --compiler ./mock suite/sum.dj"), 1, {"sum.dism is not a plain file"});
}

TEST_CASE("a compiler is handed the program and nothing else, and its folder is removed") {
  const Course course;
  course.script("mock",
                R"({ ls -A; cat; echo "[$ANSWER]"; (: <&7) 2>/dev/null && echo open; } > "$DJ_COMPILER_DIR/seen"
mkdir -p locked/in; chmod 0 locked/in locked)");
  course.run("mkdir temporary; TMPDIR=temporary ANSWER=42 dj-grade run --compiler ./mock suite/sum.dj 7< suite/sum.out",
             "40");
  CHECK(course.read("seen") == "sum.dj\n[]\n");
  CHECK(course.run("ls -A temporary").out.empty());
}

TEST_CASE("each case finds its folder fresh, whatever the last one did to it") {
  const Course course;
  course.write("outside/precious", "");
  const std::string mischief =
      GENERATE("touch typo.dism .hidden", "mkdir -p a/b; chmod 0 a/b a .",
               R"(here=$PWD; rm sum.dj; rmdir "$here" && ln -s "$DJ_COMPILER_DIR/outside" "$here")");
  course.script("mock",
                std::string(kAcceptTheSimplest) + "ls -A >> \"$DJ_COMPILER_DIR/seen\"; " + mischief + "; exit 1");
  expect(course.run("dj-grade run -j1 --compiler ./mock suite"), 1, {"pass  typo"});
  CHECK(course.read("seen") == "sum.dj\ntypo.dj\n");
  CHECK(course.has("outside/precious"));
}

TEST_CASE("a compiler that kills the worker that started it fails only that case", "[native]") {
  const Course course;
  course.script("mock", R"(test "$1" = sum.dj || exec djc "$1"
echo $$ > "$DJ_COMPILER_DIR/started"; kill -KILL $PPID; exec sleep 5)");
  expect(course.run("dj-grade run -j1 --compiler ./mock suite"), 1,
         {"pass  typo", "the process that ran it was killed"});
#ifdef DJC_LINUX_HOST
  expectNoSurvivors(course, "started");
#endif
}

TEST_CASE("a signal leaves a whole report") {
  const Course course;
  const int signal = GENERATE(SIGINT, SIGTERM);
  // The shell becomes dj-grade, since a job in the background would ignore Ctrl-C.
  course.script("mock", R"(test "$1" = typo.dj || exec djc "$1"
echo $$ > "$DJ_COMPILER_DIR/started"; kill -)" +
                            std::to_string(signal) + R"( $(cat "$DJ_COMPILER_DIR/grader"); exec sleep 20)");
  const auto before = std::signal(SIGINT, SIG_DFL);
  const Outcome outcome = course.run("echo $$ > grader; exec dj-grade run -j1 --compiler ./mock suite");
  std::signal(SIGINT, before);
  expect(outcome, 128 + signal, {"pass  sum", "typo: grading was interrupted while this case was running"});
  expectNoSurvivors(course, "started");
}

TEST_CASE("with --user, a compiler cannot read a private suite") {
  const Course course;
  const std::string command =
      R"(chmod 700 suite; TMPDIR=/tmp dj-grade run --user nobody suite/sum.dj --compiler )" +
      shellWord("id -un; touch mine && echo writes; cat " + shellWord(course.path("suite/sum.out")));
  if (geteuid() == 0) {
    expect(course.run(command), 1, {"| nobody", "| writes", "Permission denied"});
    expect(course.run("dj-grade run --user no-such-user --compiler true suite"), 2, {"there is no user"});
  } else {
    expect(course.run(command), 2, {"--user needs dj-grade to be run as root"});
  }
}

}  // namespace djc::testing
