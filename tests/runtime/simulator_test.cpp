// sim-dism as a user runs it. The transcripts hold the exact output of the course's simulator.
#include <fmt/format.h>

#include <filesystem>

#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

Outcome simulate(std::string_view program, const std::string& options = "", std::string_view input = "") {
  const Scratch scratch;
  scratch.write("p.dism", program);
  return scratch.run("sim-dism p.dism " + options, input);
}

TEST_CASE("every transcript of the course's simulator is matched by every engine") {
  const std::vector<std::string> programs = filesBelow("tests/runtime/transcripts", ".dism");
  REQUIRE(programs.size() == 29);
  for (const std::string& path : programs) {
    const auto beside = [&](const char* extension) {
      const std::string other = std::filesystem::path(path).replace_extension(extension);
      return std::filesystem::exists(other) ? contentsOf(other) : "";
    };
    for (const std::string engine : {"", "--engine=interpreter ", "--engine=jit "}) {
      INFO(path << " " << engine);
      const Outcome outcome = simulate(contentsOf(path), engine + beside(".args"), beside(".in"));
      CHECK(fmt::format("{}[exit {}]\n", outcome.out, outcome.status) == beside(".stdout"));
    }
  }
}

TEST_CASE("any second argument turns on the trace") {
  for (const char* argument : {"D", "-d", "1", "--verbose"}) {
    CHECK(simulate("hlt 0", argument).out.starts_with("****** begin abstract syntax tree"));
  }
}

TEST_CASE("the trace lists memory in order, and drops a word that becomes 0") {
  const std::string out = simulate("mov 1 7 str 0 900 1 str 0 3 1 str 0 900 0 jmp 0 #Gone", "D").out;
  CHECK(has(out, "PC:3\nNonzero values currently stored in memory:\n  M[3] = 7\n  M[900] = 7\n\n"));
  CHECK(has(out, "PC:4\nNonzero values currently stored in memory:\n  M[3] = 7\n\n"));
  CHECK(out.ends_with("1:  LABEL_AST(#Gone)\nError at PC 4: could not find instruction with label #Gone\n"));
}

TEST_CASE("a wrong call is refused") {
  const Scratch scratch;
  scratch.write("p.dism", "hlt 0");
  for (const std::string call : {"", "--quite p.dism", "p.dism a b", "--engine=fast p.dism", "--max-steps=-1 p.dism",
                                 "--max-steps=x p.dism", "--debug --stats p.dism", "--profile p.dism D"}) {
    INFO(call);
    const Outcome outcome = scratch.run("sim-dism " + call);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(has(outcome.err, "--help"));
  }
  CHECK(has(scratch.run("sim-dism --help").out, "--max-steps"));
  CHECK(scratch.run("sim-dism --version").out == "sim-dism " DJC_VERSION "\n");
}

TEST_CASE("a file that cannot be read is a fault, and its cause is named") {
  const Outcome outcome = Scratch().run("sim-dism none.dism");
  CHECK(outcome.out == "ERROR: could not open file none.dism\n");
  CHECK(has(outcome.err, "No such file"));
  CHECK(outcome.status == 255);
}

TEST_CASE("--quiet prints only numbers, and succeeds only for halt code 0") {
  const Outcome outcome = simulate("rdn 1 ptn 1 hlt 0", "--quiet", "8");
  CHECK(outcome.out + outcome.err == "8\n");
  CHECK(outcome.status == 0);
  CHECK(simulate("mov 1 88 hlt 1", "--quiet").status == 88);
  CHECK(simulate("mov 1 256 hlt 1", "--quiet").status == 255);
  const Outcome fault = simulate("ptn 0 jmp 0 -1", "--quiet");
  CHECK(fault.out == "0\n");
  CHECK(fault.status == 255);
}

TEST_CASE("--branch accepts one of the two opcodes") {
  CHECK(simulate("bgt 0 0 0 blt 0 0 0 hlt 0").status == 0);
  CHECK(simulate("blt 0 0 0 hlt 0", "--branch=blt").status == 0);
  const Outcome outcome = simulate("blt 0 0 0 hlt 0", "--branch=bgt");
  CHECK(outcome.out == "Lex error on line 1: Illegal character b\n");
  CHECK(has(outcome.err, "`blt` is the branch of another edition"));
}

TEST_CASE("--max-steps stops a program that would not") {
  for (const std::string trace : {"", " D"}) {
    const Outcome outcome = simulate("mov 1 1\n#Spin: beq 0 0 #Spin", "--max-steps=5" + trace);
    CHECK(outcome.out.ends_with("Error: step limit of 5 reached at PC=1\n"));
    CHECK(has(outcome.err, "line 2: 1 <#Spin> -> 1 <#Spin>, repeatedly"));
    CHECK(outcome.status == 255);
  }
}

TEST_CASE("--max-steps is decimal even with a leading zero") {
  CHECK(has(simulate("#Spin: beq 0 0 #Spin", "--max-steps=010").out, "step limit of 10 reached"));
}

TEST_CASE("--stats and --profile count exactly") {
  const std::string program = "mov 1 1 mov 2 3 str 0 65534 0 #Loop: add 3 3 1 str 3 0 3 blt 3 2 #Loop #End: hlt 0";
  for (const std::string engine : {"interpreter", "jit"}) {
    CHECK(simulate(program, "--stats --profile --engine=" + engine).err == R"(       steps  share  label
           9  69.2%  #Loop
           3  23.1%  (start)
           1   7.7%  #End

       steps  share  opcode
           4  30.8%  str
           3  23.1%  add
           3  23.1%  blt
           2  15.4%  mov
           1   7.7%  hlt
steps: 13
instructions: 7
peak memory: 6 of 65536 words (4 at the bottom, 2 at the top)
)");
  }
}

TEST_CASE("a fault shows its line, the registers and the last jumps") {
  const Outcome outcome = simulate("rdn 1\nbeq 0 0 #Load\nhlt 0\n#Load: lod 2 1 -9 ; the field\n", "", "4");
  CHECK(outcome.err == R"(p.dism:4:8: error: the address R[1] - 9 = 4 - 9 = -5 is outside memory, which is 0 to 65535
    4 | #Load: lod 2 1 -9 ; the field
      |        ^~~~~~~~~~
registers: r0=0 r1=4 r2=0 r3=0 r4=0 r5=0 r6=0 r7=0 pc=3 <#Load>
last jumps, latest first:
  line 2: 1 -> 3 <#Load>
)");
  CHECK(simulate("mov 1 1\njmp 1 70\nhlt 0").err.starts_with("p.dism:2:1: error: the run goes on to address 71"));
  CHECK(has(simulate("mov 1 1").err, "is a `hlt` missing?"));
}

TEST_CASE("the last jumps are known after a run long enough to need the replay's copies") {
  const Outcome outcome =
      simulate("mov 1 1 mov 2 70000000\n#Top: add 3 3 1 blt 3 2 #Top\nbeq 0 0 #Bad\n#Bad: lod 0 3 0");
  CHECK(has(outcome.err, "line 3: 4 <#Top+2> -> 5 <#Bad>\n  line 2: 3 <#Top+1> -> 2 <#Top>, repeatedly\n"));
}

TEST_CASE("a file gives the same result however it was saved") {
  const std::string expected = "Syntax error on line 3 at token hlt\nExiting simulator.\n";
  for (const char* text : {"ptn 0 ; one\nptn\nhlt 0\n", "ptn 0 ; one\r\nptn\r\nhlt 0\r\n", "ptn 0 ; one\rptn\rhlt 0\r",
                           "\xEF\xBB\xBFptn 0 ; \xFF\xC3\xA9\nptn\nhlt 0 ; no newline"}) {
    CHECK(simulate(text).out == expected);
  }
  const Scratch scratch;
  scratch.write("caf\xC3\xA9 au lait.dism", std::string("hlt 0 ; \0", 9));
  CHECK(scratch.run("sim-dism caf*").out == "Simulation completed with code 0 at PC=0.\n");
}

TEST_CASE("every mistake is reported on standard error, and the first as the course does on standard output") {
  const Outcome outcome = simulate("#top: ptn 0\n      jmp #top\n#end: mov r1 5\n      beq 0 0 #edn\n");
  CHECK(outcome.out == "Syntax error on line 3 at token :\nExiting simulator.\n");
  CHECK(outcome.status == 255);
  CHECK(outcome.err == R"(p.dism:2:7: error: `jmp` takes two operands, but has one
    2 |       jmp #top
      |       ^~~~~~~~
      = help: `jmp s i` jumps to R[s] + i, so write `jmp 0 #top` if R[0] holds 0
p.dism:3:11: error: a register is written as its number alone
    3 | #end: mov r1 5
      |           ^~
      = help: write `1`
p.dism:4:15: warning: no instruction has this label
    4 |       beq 0 0 #edn
      |               ^~~~
      = help: did you mean `#end`?
)");
}

TEST_CASE("the trace shows numbers as they were typed") {
  const std::string out = simulate("mov 01 007 lod 2 0 -0 hlt 0", "D").out;
  CHECK(has(out, "1:  MOV_AST\n2:    INT_AST(01)\n2:    INT_AST(007)\n"));
  CHECK(has(out, "0:LOD_AST\n1:  INT_AST(2)\n1:  INT_AST(0)\n1:  INT_AST(-0)\n"));
}

TEST_CASE("native code's calls do not need the process's own stack") {
  const Scratch scratch;
  scratch.write("p.dism",
                "mov 1 1 mov 7 60000 mov 6 #End jmp 0 #Down #End: ptn 7 hlt 0\n"
                "#Down: beq 7 0 #Leave str 7 0 6 sub 7 7 1 mov 6 #Back jmp 0 #Down\n"
                "#Back: add 7 7 1 lod 6 7 0 #Leave: jmp 6 0");
  CHECK(scratch.run("ulimit -s 40; sim-dism --quiet --engine=jit p.dism").out == "60000\n");
}

TEST_CASE("bad operands are warned of at once, and are faults only when they execute") {
  const Outcome outcome = simulate("#A: hlt 0\n#A: ptn 9\nmov 1 99999999999999999999\nmov 1 -1 jmp 0 #B");
  CHECK(outcome.status == 0);
  for (const char* warning : {"2:1: warning: this label is already defined on line 1",
                              "2:9: warning: a register must be", "3:7: warning: this number does not fit",
                              "4:7: warning: this operand must be", "4:16: warning: no instruction has this label"}) {
    CHECK(has(outcome.err, warning));
  }
  CHECK(simulate("mov 1 4294967297 hlt 1").out == "Error: Illegal operand at PC=0\n");
  CHECK(simulate("mov 1 5 str 1 4294967295 1 lod 2 1-1 hlt 2").out == "Simulation completed with code 5 at PC=3.\n");
  std::string many = "hlt 0";
  for (int count = 0; count < 25; ++count) many += " ptn 8";
  CHECK(simulate(many).err.ends_with("15 more warnings are not shown\n"));
}

TEST_CASE("numbers are read as scanf reads them, but never cut short") {
  const auto printedFor = [](std::string_view input) {
    return simulate("#A: rdn 1 ptn 1 beq 0 0 #A", "--quiet", input).out;
  };
  CHECK(printedFor("\xEF\xBB\xBF 1\r\n\t007\v-0 +12abc 5") == "1\n7\n0\n12\n");
  CHECK(printedFor("2147483647 2147483648") == "2147483647\n");
  CHECK(printedFor("4294967297").empty());
  CHECK(printedFor("+ 1").empty());
  std::string many;
  for (int number = 0; number < 100'000; ++number) many += std::to_string(number * 7919) + "\n";
  CHECK((printedFor(many) == many));
}

TEST_CASE("a closed pipe or a full disk ends the run, and is named") {
  const Scratch scratch;
  scratch.write("loop.dism", "#A: ptn 0 beq 0 0 #A");
  scratch.write("spin.dism", "#A: beq 0 0 #A");
  scratch.write("once.dism", "hlt 0");
  CHECK(has(scratch.run("sim-dism loop.dism | head -n 1").err, "Broken pipe"));
  for (const std::string arguments : {"loop.dism", "once.dism", "spin.dism D"}) {
    const Outcome outcome = scratch.run("sim-dism " + arguments + " > /dev/full");
    CHECK(outcome.err == "sim-dism: error: cannot write standard output: No space left on device\n");
    CHECK(outcome.status == 255);
  }
}

TEST_CASE("output is shown before a wait for input") {
  const Scratch scratch;
  scratch.write("p.dism", "mov 1 41 ptn 1 rdn 1 hlt 1");
  // The number that is typed is the one that was printed.
  CHECK(scratch.run("mkfifo in; timeout 20 sim-dism --quiet p.dism <> in 1<> in").status == 41);
}

}  // namespace
}  // namespace djc::testing
