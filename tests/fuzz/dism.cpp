// Loads any text as DISM, and requires that the interpreter and the JIT end just as plain stepping does.
#include <fmt/format.h>

#include "runtime/engines/runner.h"
#include "runtime/reports/fault_report.h"
#include "runtime/reports/profile.h"
#include "runtime/reports/trace.h"
#include "tests/fuzz/fuzzing.h"

namespace djc::fuzzing {
namespace {

using namespace dism;

constexpr std::string_view kInput = "5 3 0 65535 2147483647 1";
constexpr std::uint64_t kMaxSteps = 3000;
constexpr std::uint64_t kMaxTracedSteps = 3;

// Few mutations of a text still load, so one that does not is read again as four bytes to an instruction.
std::string decode(std::string_view bytes) {
  constexpr std::array<int, 8> kEdges = {-1, -2, 65534, 65535, 65536, -65536, 1 << 30, INT32_MAX};
  std::string text;
  for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
    const std::size_t opcode = static_cast<std::uint8_t>(bytes[0]) % kOpcodes.size();
    const std::string_view kinds = operandKindsOf(static_cast<Opcode>(opcode));
    text += kOpcodes[opcode].name;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
      const auto byte = static_cast<std::uint8_t>(bytes[index + 1]);
      text += fmt::format(" {}", kinds[index] == 'r' ? byte % 8 : byte < 192 ? byte % 64 : kEdges[byte % 8]);
    }
    text += '\n';
  }
  return text;
}

void compareEngines(const Listing& listing) {
  const Program& program = listing.program();
  const MachinePointer expected = makeMachine();
  MemoryConsole expectedConsole(kInput);
  StepCounts counts(program.code.size());
  const Outcome outcome = runObserved(Runner(program, {}).code(), *expected, expectedConsole, kMaxSteps,
                                      [&](Word address) { ++counts[address]; });
  describe(outcome, program);
  reportProfile(program, counts);
  if (!outcome.halted()) reportFault(listing, outcome, *expected, {}, true);

  const auto compare = [&](const RunOptions& options) {
    const MachinePointer machine = makeMachine();
    MemoryConsole console(kInput);
    Outcome actual = Runner(program, options).run(*machine, console, options.maxSteps);
    if (!options.countSteps) actual.steps = outcome.steps;
    require(actual == outcome, "the engines end alike");
    require(console.printed() == expectedConsole.printed(), "the engines print alike");
    require(machine->registers == expected->registers && machine->memory == expected->memory, "the machines are alike");
  };
  for (const Engine engine : {Engine::Interpreter, Engine::Jit}) {
    compare({.engine = engine, .maxSteps = kMaxSteps});
    if (outcome.status != Status::StepLimit) compare({.engine = engine, .countSteps = false});
  }
}

// Gives false if the text does not load.
bool loadAndRun(std::string text) {
  const Source source("fuzz.dism", std::move(text));
  const LoadResult loaded = load(source);
  reportRemarks(source, loaded, true);
  if (loaded.error) return false;
  compareEngines(Listing(source, loaded));
  TextOutput output;
  MemoryConsole console(kInput);
  runTraced(Listing(source, loaded), *makeMachine(), console, kMaxTracedSteps, output);
  return true;
}

}  // namespace

void fuzz(std::string_view input) {
  if (!loadAndRun(std::string(input))) loadAndRun(decode(input.substr(0, 256)));
}

}  // namespace djc::fuzzing
