// The session as its clients use it: by calls, in slices, with answers as data.
#include "debugger/session.h"

#include "codegen/course/stack_machine.h"
#include "debugger/command_line/command_line.h"
#include "driver/pipeline.h"
#include "platform/stack.h"
#include "tests/harness/catch.h"

namespace djc::debugger {
namespace {

using Reason = Stop::Reason;
using Words = std::vector<Word>;

struct Loaded {
  explicit Loaded(std::string text) : source("p.dism", std::move(text)) {}

  Source source;
  dism::LoadResult loaded = dism::load(source);
  dism::Listing listing{source, loaded};
};

struct DismSession : Loaded {
  using Loaded::Loaded;

  Target target{listing};
  Session session{target};
};

enum class Code : std::uint8_t { Own, Course, Foreign };

const char* const kList = R"(class Node extends Object {
  nat value;
  Node next;
  nat sum(nat total) {
    if (next == null) { total + value; }
    else { next.sum(total + value); };
  }
}
main {
  Node list; Node node; nat count;
  for (count = readNat(); 0 < count; count = count - 1) {
    node = new Node();
    node.value = count; node.next = list; list = node;
  };
  printNat(list.sum(0));
  list = null;
})";

// The stack machine's code also stands for a student's, when nothing is told of it.
struct SourceSession {
  explicit SourceSession(Code kind) : code(kind) {}

  Target makeTarget() const {
    if (code != Code::Foreign) return {text.listing, {source, checked.symbols, compiled}};
    return {text.listing, source, checked.symbols, [this](std::string_view input) {
              return reference::mapCode(checked, defaultEdition(), compiled.program, input, runOnLargeStack, 1'000'000);
            }};
  }

  Code code;
  Source source{"list.dj", kList};
  CheckedProgram checked = *checkSource(source, defaultEdition()).value;
  CompiledProgram compiled = code == Code::Own ? generateCode(checked, {.optimise = false})
                                               : course::generate(checked, defaultEdition()).compiled;
  Loaded text{toDismText(compiled, source)};
  Target target = makeTarget();
  Session session{target};
};

Stop runToStop(Session& session, std::uint64_t slice = Session::kSlice) {
  std::optional<Stop> stop;
  while (!stop) stop = session.run(slice);
  return *stop;
}

Stop make(Session& session, Move move, Word count = 1) {
  session.begin(move, count);
  return runToStop(session);
}

TEST_CASE("needing input is a stop, and the same move goes on after it") {
  DismSession debugged("rdn 1 rdn 2 add 1 1 2 ptn 1 rdn 1 hlt 0");
  Session& session = debugged.session;
  CHECK(make(session, Move::StepInstruction, 4).reason == Reason::NeedsInput);
  session.addInput("30");
  CHECK(runToStop(session).reason == Reason::NeedsInput);
  session.addInput("12");
  CHECK(runToStop(session).reason == Reason::Goal);
  CHECK(session.machine().pc == 4);
  CHECK(session.takePrinted() == Words{42});

  CHECK(make(session, Move::Continue).reason == Reason::NeedsInput);
  session.refuseInput();
  CHECK(runToStop(session).outcome.status == dism::Status::BadInput);
  session.restart("1 2");
  CHECK(make(session, Move::Continue).outcome.status == dism::Status::BadInput);
}

TEST_CASE("a slice of an endless run ends, and can be interrupted") {
  DismSession debugged("#Top: ptn 0 beq 0 0 #Top");
  debugged.session.begin(Move::Continue);
  CHECK(!debugged.session.run(5000));
  CHECK(debugged.session.machine().steps == 5000);
  CHECK(debugged.session.takePrinted().size() == 2500);
  CHECK(debugged.session.interrupt().reason == Reason::Interrupted);
}

TEST_CASE("a watchpoint finds a write that lies many checkpoints back") {
  DismSession debugged("mov 1 1 str 0 9 1 mov 2 3000000 #Top: add 3 3 1 blt 3 2 #Top hlt 0");
  Session& session = debugged.session;
  const std::uint64_t end = make(session, Move::Continue).outcome.steps;
  session.addWatchpoint("M[9]", 0);
  session.begin(Move::ReverseContinue);
  CHECK(!session.run(10));
  session.interrupt();
  CHECK(session.machine().steps == end);

  CHECK(make(session, Move::ReverseContinue).change.writer == 1U);
  CHECK(session.machine().steps == 1);
}

TEST_CASE("a watchpoint sees a change that is undone at once, and nothing after it is printed") {
  DismSession debugged("mov 1 1 mov 2 900000 #Top: add 3 3 1 blt 3 2 #Top str 0 9 1 str 0 9 0 ptn 1 hlt 0");
  debugged.session.addWatchpoint("9", 0);
  CHECK(make(debugged.session, Move::Continue).change.writer == 4U);
  CHECK(debugged.session.takePrinted().empty());
}

TEST_CASE("the size of a slice changes no stop") {
  const std::uint64_t slice = GENERATE(1, 7, 1500, 1'000'000);
  DismSession debugged("mov 1 1 mov 2 5000 #Top: add 3 3 1 #Test: blt 3 2 #Top hlt 0");
  Session& session = debugged.session;
  session.addBreakpoint("Test", "r3 == 12 || r3 > 4000 && r3 < 4003").ignoreCount = 1;
  const auto countAtNextStop = [&](Move move) {
    session.begin(move);
    runToStop(session, slice);
    return session.machine().registers[3];
  };
  for (const Word count : {4001, 4002, 5000}) CHECK(countAtNextStop(Move::Continue) == count);
  for (const Word count : {4002, 4001, 12, 0}) CHECK(countAtNextStop(Move::ReverseContinue) == count);
}

TEST_CASE("nexti passes over a subroutine, however deep it recurses, but not over a plain jump") {
  DismSession debugged(R"(
           mov 1 1  mov 7 3000  mov 6 #End  jmp 0 #Down
    #End:  jmp 0 #Halt
    #Down: beq 7 0 #Leave  str 7 0 6  sub 7 7 1  mov 6 #Back
    #Call: jmp 0 #Down
    #Back: add 7 7 1  lod 6 7 0
    #Leave: jmp 6 0
    #Halt: hlt 0)");
  Session& session = debugged.session;
  session.addBreakpoint("Call").isTemporary = true;
  CHECK(make(session, Move::Continue).breakpoint->number == 1);
  CHECK(session.breakpoints().empty());
  CHECK(make(session, Move::NextInstruction).reason == Reason::Goal);
  CHECK(session.evaluate("pc == #Back && r7 == 2999").word == 1);
  make(session, Move::NextInstruction, 4);
  CHECK(session.evaluate("pc == #Halt").word == 1);
}

TEST_CASE("lines, frames and values are the same in our code, the stack machine's and another compiler's") {
  SourceSession debugged(GENERATE(Code::Own, Code::Course, Code::Foreign));
  INFO(static_cast<int>(debugged.code));
  Session& session = debugged.session;
  const auto lineAfter = [&](Move move) {
    make(session, move);
    return debugged.target.lineOf(session.machine().pc);
  };
  // Foreign code after the `readNat` cannot be known until the number is.
  CHECK(session.addBreakpoint("Node.sum", "total > 0 && next.value == 3").isPending() ==
        (debugged.code == Code::Foreign));
  session.beginRun();
  CHECK(runToStop(session).reason == Reason::NeedsInput);
  session.addInput("3");
  CHECK(runToStop(session).reason == Reason::Breakpoint);

  const MemoryView memory = session.memory();
  REQUIRE(memory.frames().size() == 3);
  CHECK(debugged.target.lineOf(*memory.frames()[1].pc) == 6);
  CHECK(memory.frames()[2].call->method == memory.symbols().main());
  CHECK(session.evaluate("total + value").word == 3);
  CHECK(session.evaluate("list.next == Node@" + std::to_string(session.evaluate("this").word), 2).word == 1);
  CHECK(memory.fieldsOf(session.evaluate("next"))->front().name == "value");
  CHECK_THROWS_AS(session.evaluate("next.next.value"), Refusal);

  session.deleteBreakpoint(1);
  session.beginFinish(0);
  CHECK(runToStop(session).returned->result.word == 6);
  CHECK(session.memory().frames().size() == 2);
  CHECK(lineAfter(Move::Next) == 16);
  CHECK(lineAfter(Move::ReverseNext) == 15);
  CHECK(lineAfter(Move::Next) == 16);
  CHECK(session.takePrinted() == Words{6});

  session.beginGoingTo(0);
  runToStop(session);
  CHECK(lineAfter(Move::Step) == 11);
  CHECK(lineAfter(Move::Until) == 12);
  CHECK(lineAfter(Move::Until) == 13);
  CHECK(lineAfter(Move::Until) == 15);
  CHECK(lineAfter(Move::Step) == 5);
}

TEST_CASE("Tab offers commands, labels, methods, variables and fields") {
  using Names = std::vector<std::string>;
  SourceSession debugged(Code::Own);
  dism::TextOutput output;
  CommandLine commands(debugged.session, output, [](const std::string& /*path*/) { return "2"; });
  for (const char* line : {"b Node.sum", "run < numbers"}) commands.enter(line);
  while (commands.isRunning()) commands.runSlice();
  CHECK(commands.complete("reverse-s") == Names{"reverse-step", "reverse-stepi"});
  CHECK(commands.complete("i h") == Names{"heap"});
  CHECK(commands.complete("break No") == Names{"Node.sum"});
  CHECK(commands.complete("b #NodeS") == Names{"#NodeSum"});
  CHECK(commands.complete("b 5 if 1+t") == Names{"this", "total"});
  CHECK(commands.complete("p next.") == Names{"next.next", "next.value"});
  CHECK(commands.complete("p nothing.").empty());
}

}  // namespace
}  // namespace djc::debugger
