// Connects a program to the process's streams. A run records only its input; all else comes from a replay, and only
// if it failed.
#include "commands/djc/launch.h"

#include <fmt/format.h>

#include <algorithm>

#include "debugger/backtrace.h"
#include "debugger/source_debugger.h"
#include "debugger/source_profile.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "platform/standard_streams.h"
#include "runtime/engines/runner.h"
#include "runtime/reports/fault_report.h"
#include "support/excerpt.h"

namespace djc {
namespace {

std::vector<dism::Word> findActiveAddresses(const Subject& subject, const dism::StreamConsole& console,
                                            const dism::RunOptions& options) {
  const auto numbersRead = console.numbersRead();
  if (!numbersRead) return {};
  return activeAddresses(subject, dism::replay(subject.compiled.program, *numbersRead, options, subject.links()));
}

dism::PeakMemory peakMemoryOf(const DebugInfo& debug, const dism::Machine& machine) {
  dism::PeakMemory peak = dism::peakMemoryOf(machine);
  // The newest objects may have fields that were never written.
  peak.low = std::max(peak.low, machine.memory[layout::kHeapPointerAddress]);
  // Above the stack some words are set aside, and only those that were used count.
  const dism::Word firstSetAside = std::max(debug.stackStart + layout::kRedZone, dism::kMemorySize - peak.high);
  peak.high -=
      static_cast<dism::Word>(std::count(machine.written.begin() + firstSetAside, machine.written.end(), false));
  return peak;
}

}  // namespace

int runProgram(const Subject& subject, const RunRequest& request) {
  const dism::Program& program = subject.compiled.program;
  const dism::RunOptions options{.maxSteps = request.maxSteps, .countSteps = request.stats || request.profile};
  dism::StandardStreams streams;
  dism::StreamConsole console(streams.in(), streams.out(), streams.promptsForPeople());
  const dism::MachinePointer machine = dism::makeMachine();
  dism::StepCounts counts(request.profile ? program.code.size() : 0);
  const dism::Outcome outcome =
      dism::Runner(program, options, {.counts = counts}).run(*machine, console, options.maxSteps);
  streams.flush();

  std::vector<dism::Word> active;
  if (exitStatusOf(outcome) != 0) {
    active = findActiveAddresses(subject, console, options);
    const std::string message = outcome.halted()
                                    ? fmt::format("{} (halt code {})", meaningOfHalt(outcome.value), outcome.value)
                                    : explain(outcome, program, *machine);
    streams.err().write(reportFailure(subject, active, message, wantsColour()));
  }
  if (request.profile) streams.err().write(reportProfile(subject, counts, active));
  if (request.stats) {
    streams.err().write(reportStatistics(program, outcome, peakMemoryOf(subject.compiled.debug, *machine),
                                         "for statics and the heap", "for the stack"));
  }
  return exitStatusOf(outcome);
}

int debugProgram(const Subject& subject, std::uint64_t maxSteps) {
  dism::StandardStreams streams;
  debugSource(subject, *openTerminal(streams), {.maxSteps = maxSteps});
  streams.flush();
  return 0;
}

int debugForeignDism(const SymbolTables& symbols, const std::string& dismPath, std::uint64_t maxSteps) {
  const Source source(dismPath, readFile(dismPath, dism::kFileSizeLimit));
  const dism::LoadResult loaded = dism::load(source);
  dism::StandardStreams streams;
  streams.err().write(reportRemarks(source, loaded, wantsColour()));
  streams.flush();
  if (loaded.error) return 1;
  const dism::Listing listing(source, loaded);
  ObjectDebugger(listing, *openTerminal(streams), {.maxSteps = maxSteps}, {}, symbols, courseLayout(symbols))
      .interact();
  streams.flush();
  return 0;
}

}  // namespace djc
