// djc's command line, as a user calls it.
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "platform/descriptor.h"
#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

struct Project : Scratch {
  Project() {
    write("a.dj", "main { if (readNat() < 2) { printNat(6 * 7); } else { 0; }; }\n");
    write("bad.dj", "main {\n  nat total;\n  totl = true;\n}\n");
    write("while.dj", "main { while (0) { 0; }; }\n");
  }

  // Standard output, standard error and the exit status.
  std::string all(std::string_view command, std::string_view input = "") const {
    const auto outcome = run(command, input);
    return outcome.out + "|" + outcome.err + "|" + std::to_string(outcome.status);
  }
};

TEST_CASE("djc writes beside each source and says nothing") {
  const Project project;
  project.write("my café/b.c.dj", project.read("a.dj"));
  project.write("plain", project.read("a.dj"));
  CHECK(project.all("djc a.dj 'my café/b.c.dj' plain") == "||0");
  CHECK(project.run("for f in a 'my café/b.c' plain; do echo 1 | sim-dism --quiet \"$f.dism\"; done").out ==
        "42\n42\n42\n");
}

TEST_CASE("a dash is standard input or output") {
  const Project project;
  CHECK(project.run("djc - >out.dism && sim-dism --quiet out.dism", "main { printNat(5); }").out == "5\n");
  CHECK(project.run("djc --check -", "main { x; }").err.starts_with("<stdin>:1:8: error: "));
  CHECK(project.all("djc --emit=tokens - -o t && cat t", "main") == "MAIN ENDOFFILE\n||0");
}

TEST_CASE("--check and a rejection write nothing, and one bad file does not stop the others") {
  const Project project;
  CHECK(project.all("djc --check a.dj") == "||0");
  CHECK_FALSE(project.has("a.dism"));
  project.write("bad.dism", "old");
  CHECK(project.run("djc bad.dj a.dj").status == 1);
  CHECK(project.read("bad.dism") == "old");
  CHECK(project.has("a.dism"));
  CHECK(project.run("djc missing.dj bad.dj").status == 2);
}

TEST_CASE("a file that cannot be read gets one message") {
  const Project project;
  CHECK(project.all("djc missing.dj") == "|djc: error: cannot read missing.dj: No such file or directory\n|2");
  CHECK(project.all("djc .") == "|djc: error: cannot read .: Is a directory\n|2");
  CHECK(project.all("djc 'a\x1B[2J'") == "|djc: error: cannot read a\\x1B[2J: No such file or directory\n|2");
  CHECK(project.all("truncate -s 65M huge.dj; djc huge.dj") ==
        "|djc: error: cannot read huge.dj: it is larger than the limit of 64 MB\n|2");
  CHECK(project.all("djc - </dev/zero") ==
        "|djc: error: cannot read standard input: it is larger than the limit of 64 MB\n|2");
}

TEST_CASE("a wrong call gets one message") {
  const Project project;
  const std::string arguments = GENERATE(
      as<std::string>(), "", "--wrong a.dj", "--emit=pdf a.dj", "-O9 a.dj", "a.dj -o", "a.dj -o ''", "a.dj bad.dj -o x",
      "--check --emit=ast a.dj", "--edition=1999 a.dj", "--with=goto a.dj", "--without=for a.dj",
      "--diagnostics=xml a.dj", "--debug - <a.dj", "--run --emit=html a.dj", "--run --max-steps=0x10 a.dj");
  const auto outcome = project.run("djc " + arguments);
  INFO(arguments << ": " << outcome.err);
  CHECK(outcome.status == 2);
  CHECK(outcome.err.starts_with("djc: error: "));
  CHECK(outcome.err.find('\n') == outcome.err.size() - 1);
  CHECK_FALSE(project.has("a.dism"));
}

TEST_CASE("each program names the other when it is given the other's file") {
  const Project project;
  CHECK(project.run("djc a.dj && djc --run a.dism").err.ends_with("run it with `sim-dism`\n"));
  CHECK(project.run("sim-dism a.dj").err.ends_with("`djc --run` does both\n"));
}

TEST_CASE("--help names every feature, and --version the version") {
  const Project project;
  const std::string help = project.run("djc --help").out;
  for (const std::string_view feature : kFeatureNames) CHECK(help.find(feature) != std::string::npos);
  CHECK(project.all("djc --version") == "djc " DJC_VERSION "\n||0");
}

TEST_CASE("the year picks the branch instruction, unless --branch does") {
  const Project project;
  project.write("less.dj", "main { printNat(readNat() < readNat()); }");
  const auto branchOf = [&](const std::string& flags) {
    return project.run("djc less.dj -o - " + flags + " | sed 's/;.*//' | grep -ow 'b[lg]t' | sort -u").out;
  };
  CHECK(branchOf("--edition=2025") == "blt\n");
  CHECK(branchOf("--edition=2021") == "bgt\n");
  CHECK(branchOf("--branch=blt --edition=2021") == "blt\n");
}

TEST_CASE("DJC_FLAGS holds defaults") {
  const Project project;
  CHECK(project.all("DJC_FLAGS='' djc a.dj") == "||0");
  CHECK(project.all("DJC_FLAGS=' --edition 2021  -O0' djc while.dj") == "||0");
  CHECK(project.run("DJC_FLAGS=--edition=2021 djc --edition=2024 while.dj").status == 1);
  CHECK(project.run("DJC_FLAGS=--with=while djc --without=while while.dj").status == 1);
  CHECK(project.run("DJC_FLAGS=--diagnostics=course djc bad.dj").status == 255);
  CHECK(project.run("DJC_FLAGS=-O0 djc a.dj -o -").out == project.run("djc -O0 a.dj -o -").out);
  CHECK(project.run("DJC_FLAGS=-O0 djc -O2 a.dj -o -").out == project.run("djc a.dj -o -").out);
  CHECK(project.all("DJC_FLAGS=--help djc a.dj") ==
        "|djc: error: in DJC_FLAGS: --help and --version belong on the command line\n|2");
  CHECK(project.all("DJC_FLAGS=2021 djc a.dj") == "|djc: error: in DJC_FLAGS: `2021` is not an option\n|2");
  CHECK(project.all("DJC_FLAGS=--precedence=D djc a.dj") ==
        "|djc: error: in DJC_FLAGS: --precedence cannot be `D`; choose from A, B, C\n|2");
}

TEST_CASE("each --emit needs only the stages before it") {
  const Project project;
  project.write("unparsed.dj", "main main");
  const auto statuses = [&](const std::string& file) {
    return project
        .run("for e in tokens ast ast-dot symbols ir cfg-dot; do djc --emit=$e " + file +
             " >out; printf $?; test -s out && printf +; done")
        .out;
  };
  CHECK(statuses("a.dj") == "0+0+0+0+0+0+");
  CHECK(statuses("bad.dj") == "0+0+0+0+11");
  CHECK(statuses("unparsed.dj") == "0+11111");
  CHECK_FALSE(project.has("a.dism"));
}

TEST_CASE("--diagnostics=course prints the first error as the course's compilers do") {
  const Project project;
  const std::string command = "djc --diagnostics=course -";
  CHECK(project.all(command, "main {\n  1 >= 2; $ }") == "Lex error on line 2: Illegal character >\n||255");
  CHECK(project.all(command, "main {\n  nat x = 1; }") == "Syntax error on line 2 at token =\n||255");
  CHECK(project.all(command, "main { while (1)\n{ 0; }; }") == "Syntax error on line 2 at token {\n||255");
  CHECK(project.all(command, "main { x;\n y; }") == "Semantic analysis error on line 1:\n  `x` is not declared\n||255");
}

TEST_CASE("--diagnostics=json is valid whatever the file is called") {
  const Project project;
  project.write("\"\xFF.dj", "main { nat n; nat n;\n  nul; }");
  CHECK(
      project.all("djc --diagnostics=json '\"\xFF.dj'") ==
      R"(|[{"file":"\"�.dj","line":1,"column":19,"endLine":1,"endColumn":20,"message":"`n` is declared twice in `main`",)"
      R"("severity":"error","stage":"check","notes":[{"file":"\"�.dj","line":1,"column":12,"endLine":1,"endColumn":13,)"
      R"("message":"it was first declared here"}]},{"file":"\"�.dj","line":2,"column":3,"endLine":2,"endColumn":6,)"
      R"("message":"`nul` is not declared","severity":"error","stage":"check","help":"did you mean `null`?","notes":[]}])"
      "\n|1");
}

TEST_CASE("errors are in colour on a terminal, unless NO_COLOR is set") {
  const Project project;
  const auto isColoured = [&](const std::string& settings) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    const Descriptor closer(terminal);
    REQUIRE((grantpt(terminal) == 0 && unlockpt(terminal) == 0));
    project.run(settings + " djc bad.dj 2>" + ptsname(terminal));
    char first = 0;
    REQUIRE(read(terminal, &first, 1) == 1);
    return first == '\x1B';
  };
  CHECK(isColoured("TERM=xterm NO_COLOR="));
  CHECK_FALSE(isColoured("TERM=xterm NO_COLOR=1"));
  CHECK_FALSE(isColoured("TERM=dumb NO_COLOR="));
}

TEST_CASE("the deepest tree compiles however small the user's stack is") {
  const Project project;
  project.write("deep.dj", "main { nat n; n = readNat(); printNat(n" + repeat("+n", 19'990) + "); }");
  CHECK(project.all("(ulimit -s 256; djc -O0 deep.dj && djc deep.dj) && sim-dism --quiet deep.dism", "2") ==
        "39982\n||0");
}

}  // namespace
}  // namespace djc::testing
