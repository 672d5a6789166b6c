// Each file sessions/*.txt is a command and the session that follows it. What comes after a prompt is fed back in, and
// the output must be the same again. `...` stands for any text within a line, such as an address that djc chose.
#include <fmt/format.h>

#include <sstream>

#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

const char* const kFolder = "tests/debugger/sessions";

// The programs there fail on purpose, so their warnings are turned off.
Outcome runInFolder(const std::string& command, std::string_view input = "") {
  return Scratch().run(fmt::format("export DJC_FLAGS=-w; cd {} && {}", shellWord(repositoryPath(kFolder)), command),
                       input);
}

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

std::vector<std::string> linesOf(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  return lines;
}

bool matches(std::string_view pattern, std::string_view line) {
  const std::size_t gap = pattern.find("...");
  if (gap == std::string_view::npos || !line.starts_with(pattern.substr(0, gap))) return pattern == line;
  for (std::size_t next = gap; next <= line.size(); ++next) {
    if (matches(pattern.substr(gap + 3), line.substr(next))) return true;
  }
  return false;
}

TEST_CASE("each recorded session goes the same way again") {
  const std::vector<std::string> sessions = filesBelow(kFolder, ".txt");
  REQUIRE(!sessions.empty());
  for (const std::string& path : sessions) {
    std::vector<std::string> expected = linesOf(contentsOf(path));
    const std::string command = expected.front().substr(2);
    expected.erase(expected.begin());
    std::string typed;
    for (const std::string& line : expected) {
      for (const std::string_view prompt : {"(debug)", "Enter a natural number:"}) {
        if (line.starts_with(prompt)) typed += line.substr(std::min(prompt.size() + 1, line.size())) + "\n";
      }
    }
    if (expected.back() != "(debug) quit") expected.emplace_back("(debug)");

    const Outcome outcome = runInFolder(command, typed);
    std::vector<std::string> actual = linesOf(outcome.out);
    INFO(path << "\n" << outcome.out << outcome.err);
    CHECK(outcome.status == 0);
    REQUIRE(actual.size() == expected.size());
    for (std::size_t index = 0; index < actual.size(); ++index) {
      if (!matches(expected[index], actual[index])) {
        FAIL("expected: " << expected[index] << "\nfound:    " << actual[index]);
      }
    }
  }
}

TEST_CASE("disassemble shows a method's DISM with its source as comments") {
  const std::string out = runInFolder("djc --debug list.dj", "disassemble List.push\n").out;
  CHECK(has(out, "; 19: node = if"));
}

TEST_CASE("a wild stack pointer does not flood the screen, and the reason is given once") {
  const Scratch scratch;
  scratch.write("p.dj", "main { 0; }");
  scratch.write("p.dism",
                "mov 1 1 mov 2 30000 #Fill: str 2 0 2 sub 2 2 1 blt 1 2 #Fill mov 7 65000 mov 6 10 mov 5 1 hlt 0");
  const std::string out = scratch.run("djc --debug p.dj --dism p.dism", "run\ninfo stack 1\n").out;
  INFO(out.substr(0, 4000));
  CHECK(has(out, "...  the same, as far as "));
  CHECK(has(out, " more words; `x/"));
  CHECK(linesOf(out).size() < 50);
  const std::string words = scratch.run("djc --debug p.dj --dism p.dism", "run\nx/20 100\n").out;
  CHECK(has(words, "!! the frame at 65000"));
  CHECK(words.find("the frame at") == words.rfind("the frame at"));
}

TEST_CASE("the debugger opens at a step, with its input from a file") {
  const Scratch scratch;
  scratch.write("p.dj", "main { nat n; n = readNat(); printNat(n); }");
  scratch.write("p.dism", "mov 7 65535 mov 6 65534 mov 5 1 rdn 1 str 7 0 1 ptn 1 hlt 0");
  scratch.write("p.in", "41\r\n");
  const std::string djc = "djc --debug p.dj --dism p.dism --input ";
  const std::string out = scratch.run(djc + "p.in --at-step 5", "p n\nrun\n").out;
  CHECK(has(out, "=> 5:  ptn 1\n(debug) p n\nn = 41\n(debug) run\n41\n"));
  CHECK(has(scratch.run(djc + "p.in --at-step 99").out, "41\nThe program halts with code 0."));
  for (const std::string wrong : {"none.in", "p.in --at-step=-1"}) CHECK(scratch.run(djc + wrong).status == 2);
}

TEST_CASE("numbers that the program has not read yet are not taken for commands") {
  const Scratch scratch;
  scratch.write("p.dism", "rdn 1\nrdn 2\nadd 1 1 2 ptn 1 hlt 0");
  CHECK(has(scratch.run("sim-dism --debug p.dism", "b 2\r\nrun\r\n\r\n30 12\r\nc\r\n").out, "(debug) c\n42\n"));
  scratch.write("my input", "1\n2\n");
  CHECK(has(scratch.run("sim-dism --debug p.dism", "run < 'my input'\n").out, "\n3\n"));
}

TEST_CASE("text from a file cannot control the terminal") {
  const Scratch scratch;
  scratch.write("p.dism", "hlt\t0 ; \x1B[2J" + std::string(1000, 'x'));
  const std::string out = scratch.run("sim-dism --debug p.dism", "list\nrun\np \x1B\n").out;
  CHECK(has(out, "hlt 0 ; \\x1B[2Jxxx"));
  CHECK(!has(out, "\x1B"));
  CHECK(out.size() < 1000);
}

TEST_CASE("Ctrl-C returns to the prompt with the state and breakpoints intact") {
  const Scratch scratch;
  scratch.write("p.dism", "mov 1 777 ptn 1 #Spin: beq 0 0 #Spin #End: hlt 0");
  scratch.write("commands", "b End\nrun\np r1\nset pc = 3\nrsi\nc\n");
  const Outcome outcome = scratch.run(
      ": > screen; sim-dism --debug p.dism < commands > screen & "
      "until grep -q 777 screen; do kill -0 $! || exit; sleep 0.02; done; kill -INT $!; wait $! && cat screen");
  CHECK(has(outcome.out, "Interrupted.\n=> 2 <#Spin>"));
  CHECK(has(outcome.out, "r1 = 777\n"));
  CHECK(has(outcome.out, "Breakpoint 1 at address 3"));
  CHECK(outcome.status == 0);
}

#if __has_include(<histedit.h>) && !defined(DJC_NO_LIBEDIT) && defined(__linux__)
TEST_CASE("at a terminal, lines can be edited, recalled and completed") {
  const Scratch scratch;
  scratch.write("p.dism", "#First: hlt 0 #Finish: hlt 0");
  // The keys wait for the prompt, as until then the terminal itself would take them. ^P recalls, and ^H rubs out.
  const std::string keys =
      R"({ until grep -q debug screen; do sleep 0.05; done; printf 'p 40+1\n\020\b2\nbrea\t F\t\tn\t\nq\n'; })";
  scratch.run(": > screen; " + keys +
              " | TERM=vt100 timeout 20 script -qefc 'sim-dism --debug p.dism' /dev/null > screen");
  CHECK(has(scratch.read("screen"), "40+2 = 42"));
  CHECK(has(scratch.read("screen"), "Finish  First"));
  CHECK(has(scratch.read("screen"), "Breakpoint 1 is set at address 1 <#Finish>"));
}
#endif

TEST_CASE("DISM that does not load is reported before any prompt") {
  const Outcome outcome = runInFolder("djc --debug list.dj --dism list.dj");
  CHECK(outcome.status == 1);
  CHECK(outcome.out.empty());
  CHECK(has(outcome.err, "list.dj:1:1: error: `class` is not an opcode"));
  CHECK(runInFolder("djc --debug list.dj --dism none.dism").status == 2);
}

TEST_CASE("a failure shows its source line and a backtrace, at both levels") {
  const std::string djc = "djc --run --edition=all failures.dj " + GENERATE(as<std::string>(), "-O0", "");
  const Outcome null = runInFolder(djc, "0");
  CHECK(null.status == 88);
  CHECK(null.out.empty());
  CHECK(null.err == R"(failures.dj:4:26: error: null dereference (halt code 88)
    4 |   nat read(nat unused) { next.field; }
      |                          ^~~~~~~~~~
#0     Failure.read at failures.dj:4
#1     Failure.outer at failures.dj:5
#2     main at failures.dj:17
)");

  const auto [input, status, ending] = GENERATE(table<std::string, int, std::string>({
      {"1", 77, "main at failures.dj:18\n"},
      {"2", 77, "main at failures.dj:19\n"},
      {"3", 66, "^~~~~~~~~~~~~\n#0     Failure.hoard at failures.dj:9\n#1     main at failures.dj:20\n"},
      {"4", 88, "^~~~~~~~~~~~~~~~~~~~\n#0     main at failures.dj:21\n"},
      {"5", 99, "^~~~~~~~~~~~~~~~~\n#0     Failure.check at failures.dj:10\n#1     main at failures.dj:22\n"},
      {"x", 255, "^~~~~~~~~\n#0     main at failures.dj:16\n"},
  }));
  const Outcome outcome = runInFolder(djc, input);
  INFO(outcome.err);
  CHECK(outcome.status == status);
  CHECK(has(outcome.err, ending));
  CHECK(linesOf(outcome.err).size() < 14);
}

TEST_CASE("deep recursion is folded, and a recursion that became a loop is marked") {
  CHECK(has(runInFolder("djc --run --edition=all failures.dj", "1").err, "its calls to itself became a loop"));
  CHECK(has(runInFolder("djc --run --edition=all failures.dj", "2").err, "... the 2 frames above, "));
  CHECK(has(runInFolder("djc --run --edition=all -O0 failures.dj", "1").err, "... the frame above, "));
}

TEST_CASE("--max-steps says where the program had got to") {
  const Outcome outcome = runInFolder("djc --run --edition=all --max-steps=1000 failures.dj", "3");
  CHECK(outcome.status == 255);
  CHECK(has(outcome.err, "error: the program is still running after 1000 steps"));
  CHECK(outcome.err.ends_with("main at failures.dj:20\n"));
}

// The numbers in the row of a profile that ends with `name`: its steps, calls and words.
std::array<std::uint64_t, 3> rowOf(const std::string& profile, const std::string& name) {
  std::array<std::uint64_t, 3> row{};
  std::string share;
  for (const std::string& line : linesOf(profile)) {
    if (line.ends_with("  " + name)) std::istringstream(line) >> row[0] >> share >> row[1] >> row[2];
  }
  return row;
}

TEST_CASE("the profile accounts for every step, call and word") {
  const std::string level = GENERATE("-O0", "");
  const std::string report = runInFolder("djc --profile --stats list.dj " + level, "7").err;
  INFO(report);
  std::uint64_t steps = 0;
  for (const char* name : {"main", "List.push", "Node.sum", "(start-up, dispatch and halts)"}) {
    steps += rowOf(report, name)[0];
  }
  CHECK(has(report, fmt::format("\nsteps: {}\n", steps)));
  CHECK(has(report, "With -O0 all are") == level.empty());
  if (level.empty()) return;
  CHECK(rowOf(report, "Node.sum")[1] == 3);
  CHECK(rowOf(report, "List.push")[2] == 10);
  CHECK(rowOf(report, "31 | list.push(i);")[1] == 3);
  CHECK(rowOf(report, "29 | list = new List();")[2] == 2);
  CHECK(has(report, "(15 for statics and the heap, 16 for the stack)"));
  // The calls that a failure cuts short count too.
  CHECK(rowOf(runInFolder("djc --profile -O0 --edition=all failures.dj", "0").err, "Failure.outer")[1] == 1);
}

TEST_CASE("djc --run prints only the program's numbers, and writes no file") {
  const Scratch scratch;
  scratch.write("p.dj", "main { printNat(readNat() + 1); }");
  const Outcome outcome = scratch.run("djc --run p.dj", "41");
  CHECK(outcome.out + outcome.err == "42\n");
  CHECK(outcome.status == 0);
  CHECK(!scratch.has("p.dism"));
  const Outcome full = scratch.run("djc --run p.dj > /dev/full", "41");
  CHECK(has(full.err, "No space left on device"));
  CHECK(full.status == 2);
  for (const std::string wrong :
       {"--run p.dj", "--run -o x", "--debug --check", "--debug --stats", "--dism p.dism", "--run --max-steps=-1"}) {
    INFO(wrong);
    CHECK(scratch.run("djc p.dj " + wrong).status == 2);
  }
}

}  // namespace
}  // namespace djc::testing
