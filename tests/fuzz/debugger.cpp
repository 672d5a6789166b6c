// Gives any text as commands to the debugger, for each kind of target. Its first byte picks which.
#include "codegen/course/stack_machine.h"
#include "debugger/command_line/command_line.h"
#include "driver/pipeline.h"
#include "platform/stack.h"
#include "tests/fuzz/fuzzing.h"

namespace djc::fuzzing {
namespace {

constexpr dism::RunOptions kOptions{.maxSteps = 3000};

// It reads, allocates, dispatches, recurses and loops, and fails at the end.
constexpr std::string_view kProgram = R"(class List extends Object {
  static nat made;
  nat value;
  bool seen;
  List next;
  nat sum(nat total) { seen = true; next.sum(total + value); }
}
class End extends List {
  nat sum(nat total) { nat twice; twice = 2 * total; printNat(twice); }
}
main {
  List list;
  List link;
  nat i;
  list = new End();
  for (i = 0; i < 3; i = i + 1) {
    link = new List();
    link.value = link.made = link.made + 1;
    link.next = list;
    list = link;
  };
  list.sum(readNat());
  list.next = null;
  list.sum(0);
}
)";

struct Fixture {
  Source source{"list.dj", std::string(kProgram)};
  CheckedProgram checked = *checkSource(source, defaultEdition()).value;
  CompiledProgram compiled = generateCode(checked, {.optimise = false});
  Source dism{"list.dism", toDismText(compiled, source)};
  dism::LoadResult loaded = dism::load(dism);
  dism::Listing listing{dism, loaded};
  CompiledProgram stackMachine = course::generate(checked, defaultEdition()).compiled;
  Source stackMachineDism{"course.dism", toDismText(stackMachine, source)};
  dism::LoadResult stackMachineLoaded = dism::load(stackMachineDism);
  dism::Listing stackMachineListing{stackMachineDism, stackMachineLoaded};

  debugger::Target foreign(const dism::Listing& code) const {
    return {code, source, checked.symbols, [this, &code](std::string_view input) {
              return reference::mapCode(checked, defaultEdition(), code.program(), input, runOnLargeStack,
                                        kOptions.maxSteps);
            }};
  }

  debugger::Target targetFor(char letter) const {
    switch (letter) {
      case 'd': return debugger::Target(listing);
      // Our own code does not follow the course's layout, and so stands for a student's that gets it wrong.
      case 'c': return foreign(listing);
      case 'f': return foreign(stackMachineListing);
      case 'l': return {stackMachineListing, {source, checked.symbols, stackMachine}};
      default: return {listing, {source, checked.symbols, compiled}};
    }
  }
};

}  // namespace

void fuzz(std::string_view input) {
  if (input.empty()) return;
  static const Fixture fixture;
  debugger::Target target = fixture.targetFor(input[0]);
  debugger::Session session(target, kOptions);
  dism::TextOutput output;
  debugger::CommandLine commands(session, output, [](const std::string& /*path*/) { return "4 5"; });
  dism::Input lines(input.substr(1));
  while (!commands.hasQuit()) {
    const std::optional<std::string> line = lines.readLine();
    if (line) commands.complete(*line);
    commands.enter(line);
    while (commands.isRunning()) commands.runSlice();
  }
  require(output.take().find('\x1B') == std::string::npos, "a command cannot control the terminal");
}

}  // namespace djc::fuzzing
