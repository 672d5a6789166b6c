// The engines cannot be told apart: each is compared with plain stepping, on everything that a run leaves behind.
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <thread>

#include "runtime/engines/runner.h"
#include "runtime/loader.h"
#include "tests/harness/catch.h"

namespace djc::dism {
namespace {

Program programOf(const std::string& text) {
  LoadResult loaded = load(Source("test.dism", text));
  REQUIRE(!loaded.error);
  return std::move(loaded.program);
}

// Mostly sensible code, so that runs are long, with values at the edges of what the JIT reasons about.
class RandomProgram {
 public:
  explicit RandomProgram(std::uint32_t seed) : random_(seed), size_(4 + below(50)), wildness_(below(4) * 4) {}

  std::string text() {
    std::string text;
    for (Word address = 0; address < size_; ++address) text += fmt::format("#L{}: {}\n", address, piece(address));
    return text + (below(4) == 0 ? "" : "beq 0 0 " + label());
  }

 private:
  Word below(Word bound) { return static_cast<Word>(random_() % bound); }
  bool isWild() { return below(100) < wildness_; }
  Word reg() { return isWild() && below(40) == 0 ? 8 : below(8); }
  std::string label() { return isWild() ? std::to_string(below(2 * size_)) : fmt::format("#L{}", below(size_)); }

  Word constant() {
    constexpr std::array<Word, 12> kEdges = {0, 1, 2, 3, 9, 31, 64, 65534, 65535, 65536, 1U << 30, kLargestImmediate};
    return below(2) == 0 ? below(4) : kEdges[below(isWild() ? kEdges.size() : 9)];
  }

  std::int64_t offset() {
    if (!isWild()) return below(6);
    return below(2) == 0 ? constant() : -std::int64_t{constant()};
  }

  std::string access(Word base, std::int64_t distance) {
    return below(2) == 0 ? fmt::format("lod {} {} {}", reg(), base, distance)
                         : fmt::format("str {} {} {}", base, distance, reg());
  }

  std::string piece(Word address) {
    const Word first = reg();
    const Word second = reg();
    const char* arithmetic = std::array{"add", "sub", "mul", "sub"}[below(4)];
    const char* branch = std::array{"beq", "blt", "bgt"}[below(3)];
    switch (below(20)) {
      case 0: return fmt::format("mov {} {}", first, constant());
      case 1: return fmt::format("mov {0} {1} {2} {3} {4} {0}", first, constant(), arithmetic, second, reg());
      case 2: return fmt::format("mov {0} {1} {2} {3} {0} {4}", first, constant(), branch, second, label());
      case 3: return fmt::format("mov {} #R{} beq 0 0 {} #R{}: mov {} 1", first % 2, address, label(), address, second);
      case 4: return fmt::format("mov {} {} jmp {} {}", first, label(), first, isWild() ? offset() : 0);
      case 5: return below(3) == 0 ? fmt::format("jmp {} 0", first % 2) : fmt::format("mov {} {}", first % 2, label());
      case 6:
        return isWild() ? fmt::format("jmp {} {}", first, label())
                        : fmt::format("mov {0} 1 add {1} {1} {0}", first, second);
      case 7:
        return below(3) == 0 ? fmt::format("{} {}", isWild() ? "hlt" : "ptn", first) : fmt::format("mov {} 1", first);
      case 8: return isWild() || address == 0 ? fmt::format("rdn {}", first) : access(first, offset());
      // An address that is in range only by wrapping past 2^32.
      case 9:
        return fmt::format("mov {0} {1} add {0} {0} {0} {2}", first, kLargestImmediate, access(first, 2 + offset()));
      // An access that a branch keeps just inside memory, or just fails to.
      case 10:
        return fmt::format("mov {0} {1} blt {0} {2} {3} {4}", first, 65530 + below(7), second, label(),
                           access(second, offset()));
      case 11:
        return fmt::format("{0} {1} {2} #S{3} {4} {1} {1} {2} #S{3}: add 7 7 {1}", branch, first, second, address,
                           arithmetic);
      case 12:
        return fmt::format("{0} {1} {2} #S{3} mov {1} {4} #S{3}: mul 6 6 {1}", branch, first, second, address,
                           constant());
      case 13:
      case 14: return fmt::format("{} {} {} {}", branch, first, second, label());
      default: return fmt::format("{} {} {} {}", arithmetic, first, second, reg());
    }
  }

  std::mt19937 random_;
  Word size_;
  Word wildness_;
};

// One run, with all that can be tracked.
struct Observed {
  Observed(const Program& program, std::span<const Link> links, bool counted)
      : counts(counted ? program.code.size() : 0), tracking{links, stack.get(), counts} {}

  MachinePointer machine = makeMachine();
  MemoryConsole console{"5 0 65535 2147483647 65530 1 2 3 4 70000 9 8 7"};
  std::unique_ptr<CallStack> stack = std::make_unique<CallStack>();
  std::vector<std::uint64_t> counts;
  Tracking tracking;
  Outcome outcome;
};

std::vector<Link> arbitraryLinks(const Program& program) {
  std::vector<Link> links;
  for (const Operation& operation : decode(program)) {
    const bool jumps = operation.hasFixedTarget() || operation.kind == Kind::Jump;
    links.push_back(jumps ? static_cast<Link>(links.size() % 3) : Link::None);
  }
  return links;
}

bool agree(const Observed& one, const Observed& other) {
  return one.outcome == other.outcome && one.machine->registers == other.machine->registers &&
         one.machine->memory == other.machine->memory && one.console.printed() == other.console.printed();
}

Outcome checkEnginesAgree(const Program& program, std::uint64_t maxSteps, bool tracked = false) {
  const std::vector<Link> links = tracked ? arbitraryLinks(program) : std::vector<Link>();
  const Code code = decode(program);
  Observed plain(program, links, tracked);
  Status status = Status::Running;
  while (status == Status::Running) {
    status = plain.machine->steps < maxSteps ? stepTracked(code, *plain.machine, plain.console, plain.tracking)
                                             : Status::StepLimit;
  }
  const Outcome outcome = plain.outcome = outcomeOf(status, code, *plain.machine);

  for (const Engine engine : {Engine::Interpreter, Engine::Jit, Engine::Auto}) {
    INFO("engine " << static_cast<int>(engine) << ", limit " << maxSteps);
    Observed fast(program, links, tracked);
    fast.outcome = Runner(program, {engine, maxSteps}, fast.tracking).run(*fast.machine, fast.console, maxSteps);
    REQUIRE(describe(fast.outcome, program) == describe(plain.outcome, program));
    REQUIRE(agree(fast, plain));
    REQUIRE((fast.machine->written == plain.machine->written && fast.counts == plain.counts));
    REQUIRE((fast.stack->depth == plain.stack->depth && fast.stack->sites == plain.stack->sites));
  }
  if (status != Status::StepLimit) {
    Observed uncounted(program, {}, false);
    uncounted.outcome = Runner(program, {.engine = Engine::Jit, .countSteps = false})
                            .run(*uncounted.machine, uncounted.console, kNoStepLimit);
    plain.outcome.steps = 0;
    REQUIRE(agree(uncounted, plain));
  }
  return outcome;
}

TEST_CASE("the engines agree on random programs, wild jumps and addresses included") {
  const char* wanted = std::getenv("DJC_RANDOM_DISM");
  const std::uint32_t count = wanted != nullptr ? std::stoul(wanted) : 3000;
  std::array<int, static_cast<std::size_t>(Status::NoInstruction) + 1> endings{};
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    const std::string text = RandomProgram(seed).text();
    INFO("seed " << seed << "\n" << text);
    // A few runs are long enough for the automatic engine to switch, and for the JIT to translate again.
    const std::uint64_t maxSteps = seed % 100 == 0 ? 300'000 : seed % 1500;
    ++endings[static_cast<std::size_t>(checkEnginesAgree(programOf(text), maxSteps, seed % 3 == 0).status)];
  }
  for (const Status status : {Status::Halted, Status::StepLimit, Status::BadInput, Status::BadRegister,
                              Status::BadAddress, Status::NegativeJump, Status::NoInstruction}) {
    CHECK(endings[static_cast<std::size_t>(status)] > 0);
  }
}

TEST_CASE("a step limit cuts every engine off at the same instruction") {
  const Program program = programOf("mov 1 1 mov 2 6 #Top: add 3 3 1 str 3 0 3 ptn 3 blt 3 2 #Top hlt 3");
  for (std::uint64_t limit = 0; limit <= 26; ++limit) {
    CHECK(checkEnginesAgree(program, limit).status == Status::StepLimit);
  }
  CHECK(checkEnginesAgree(program, 27) == Outcome{Status::Halted, 6, 6, 27});
}

TEST_CASE("the first and last addresses are in range at any offset, and their neighbours are not") {
  for (const std::int64_t offset : {0, 1, -1, 65535, 65536, -65536, 1 << 28, -(1 << 28) - 1, INT32_MAX, INT32_MIN}) {
    for (const std::int64_t address : {-1, 0, 65535, 65536}) {
      const auto base = static_cast<Word>(address - offset);
      // Through memory the base is unknown to the JIT, and otherwise it is a constant.
      for (const char* hide : {"", "str 0 9 1 lod 1 0 9"}) {
        const std::string text =
            fmt::format("mov 1 {0} mov 2 {1} add 1 1 1 add 1 1 2 mov 3 7 {3} str 1 {2} 3 lod 4 1 {2} hlt 4", base / 2,
                        base % 2, offset, hide);
        INFO(text);
        const Outcome outcome = checkEnginesAgree(programOf(text), 100);
        CHECK(outcome.value == (address == 0 || address == 65535 ? 7 : static_cast<Word>(address)));
      }
    }
  }
}

TEST_CASE("recursion deeper than the native call stack returns to the right places") {
  const Program program = programOf(
      "mov 1 1 mov 7 60000 mov 6 #Done beq 0 0 #Sum #Done: hlt 2 "
      "#Sum: beq 7 0 #Return str 7 0 6 sub 7 7 1 mov 6 #Back beq 0 0 #Sum "
      "#Back: add 7 7 1 add 2 2 7 lod 6 7 0 #Return: jmp 6 0");
  CHECK(checkEnginesAgree(program, kNoStepLimit).value == 1'800'030'000);
}

TEST_CASE("a return with no call before it may land in the middle of a block") {
  CHECK(checkEnginesAgree(programOf("rdn 1 jmp 1 -2 ptn 0 ptn 1 hlt 0"), 9) == Outcome{Status::Halted, 0, 4, 4});
  CHECK(checkEnginesAgree(programOf("rdn 1 jmp 1 0 hlt 0 hlt 0 mov 1 0 hlt 1"), 9) == Outcome{Status::Halted, 5, 5, 3});
}

TEST_CASE("calls that never return, and returns without calls, do not overrun the native stack") {
  const std::string count = "mov 1 1 mov 2 2000000 #Top: add 3 3 1 beq 3 2 #End ";
  CHECK(checkEnginesAgree(programOf(count + "mov 6 #End beq 0 0 #Top #End: hlt 3"), kNoStepLimit).value == 2'000'000);
  CHECK(
      checkEnginesAgree(programOf(count + "mov 6 #Top str 0 0 6 lod 6 0 0 jmp 6 0 #End: hlt 3"), kNoStepLimit).value ==
      2'000'000);
}

#if defined(__x86_64__) && __has_include(<xbyak/xbyak.h>)

// How many times native code hands back to the plain stepper before the program halts.
int countHandovers(const Program& program) {
  const Code code = decode(program);
  const MachinePointer machine = makeMachine();
  MemoryConsole console;
  Jit jit(program, code, {}, *machine);
  REQUIRE(jit.isUsable());
  int handovers = 0;
  for (Status status = Status::Running; status == Status::Running; ++handovers) {
    jit.run(*machine, kNoStepLimit);
    status = step(code, *machine, console);
  }
  return handovers;
}

TEST_CASE("the JIT learns of landings and wrapping addresses that it did not expect") {
  const auto loop = [](const std::string& body) {
    return programOf("mov 1 1 mov 2 1000000 mov 4 7 str 0 0 4 #Top: " + body + " add 3 3 1 blt 3 2 #Top hlt 3");
  };
  CHECK(countHandovers(loop("")) == 1);
  CHECK(countHandovers(loop("mov 5 65535 str 0 1 5 lod 5 0 1 lod 6 5 0")) < 20'000);
  CHECK(countHandovers(loop("lod 4 0 0 jmp 4 0 mov 5 9")) < 20'000);
  CHECK(countHandovers(loop("mov 5 2147483647 add 5 5 5 str 0 1 5 lod 5 0 1 lod 6 5 9")) < 20'000);
}

TEST_CASE("no page is writable and executable while native code exists") {
  const Program program = programOf("hlt 0");
  const Code code = decode(program);
  const Jit jit(program, code, {}, *makeMachine());
  REQUIRE(jit.isUsable());
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) CHECK(line.find(" rwx") == std::string::npos);
}

TEST_CASE("where executable memory is refused, the interpreter does the work") {
  constexpr int kSetMemoryDenyWriteExecute = 65;  // Since Linux 6.3. It cannot be undone, hence the child.
  const Program program = programOf("mov 1 1 mov 2 200000 #Top: add 3 3 1 blt 3 2 #Top mov 4 42 hlt 4");
  const pid_t child = fork();
  if (child == 0) {
    const bool isRefused = prctl(kSetMemoryDenyWriteExecute, 1L, 0L, 0L, 0L) == 0;
    const Code code = decode(program);
    if (isRefused && Jit(program, code, {}, *makeMachine()).isUsable()) _exit(1);
    MemoryConsole console;
    _exit(exitStatusOf(run(program, console, {.engine = Engine::Jit})));
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK((WIFEXITED(status) && WEXITSTATUS(status) == 42));
}

#endif

TEST_CASE("threads can run one program at once") {
  const Program program = programOf("rdn 2 mov 1 1 #Top: add 3 3 1 str 0 5 3 blt 3 2 #Top lod 4 0 5 hlt 4");
  std::array<Word, 4> codes{};
  std::vector<std::thread> threads;
  for (Word index = 0; index < codes.size(); ++index) {
    threads.emplace_back([&, index] {
      const std::string input = std::to_string(500'000 + index);
      MemoryConsole console(input);
      codes[index] = run(program, console).value;
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(codes == std::array<Word, 4>{500'000, 500'001, 500'002, 500'003});
}

TEST_CASE("a console that refuses a number ends the run") {
  MemoryConsole console("", 3);
  CHECK(run(programOf("#Top: ptn 0 beq 0 0 #Top"), console) == Outcome{Status::OutputFailed, 0, 0, 6});
}

}  // namespace
}  // namespace djc::dism
