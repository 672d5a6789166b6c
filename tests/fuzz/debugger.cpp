// Gives any text as commands to each of the three debuggers. Its first byte picks which.
#include "debugger/source_debugger.h"
#include "driver/pipeline.h"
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
};

}  // namespace

void fuzz(std::string_view input) {
  // `run < FILE` would read whatever file the fuzzer came to name.
  if (input.empty() || input.find('<') != std::string_view::npos) return;
  static const Fixture fixture;
  const dism::Listing listing(fixture.dism, fixture.loaded);
  const SymbolTables& symbols = fixture.checked.symbols;
  dism::Input commands(input.substr(1));
  dism::TextOutput output;
  dism::ScriptedTerminal terminal(commands, output);
  switch (input[0]) {
    case 'd': dism::Debugger(listing, terminal, kOptions).interact(); break;
    // Our code does not follow the course's layout, and so stands for a student's that gets it wrong.
    case 'c': ObjectDebugger(listing, terminal, kOptions, {}, symbols, courseLayout(symbols)).interact(); break;
    default: debugSource({fixture.source, symbols, fixture.compiled}, terminal, kOptions);
  }
  require(output.take().find('\x1B') == std::string::npos, "a command cannot control the terminal");
}

}  // namespace djc::fuzzing
