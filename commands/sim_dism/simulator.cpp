// Each outcome is told twice: in the course's words on standard output, and with its place and cause on standard error.
#include "commands/sim_dism/simulator.h"

#include <algorithm>

#include "commands/debugging.h"
#include "platform/files.h"
#include "platform/messages.h"
#include "platform/standard_streams.h"
#include "runtime/engines/runner.h"
#include "runtime/reports/fault_report.h"
#include "runtime/reports/profile.h"
#include "runtime/reports/trace.h"
#include "support/excerpt.h"

namespace djc::dism {
namespace {

class Simulator {
 public:
  explicit Simulator(const SimulatorOptions& options) : options_(options) {}

  int simulate() {
    std::string text;
    try {
      text = readFile(options_.path, kFileSizeLimit);
    } catch (const FileError&) {
      sayAsTheCourseDoes("ERROR: could not open file " + options_.path);
      throw;
    }
    const Source source(options_.path, std::move(text));
    const LoadResult loaded = load(source, options_.branches);
    if (loaded.error) sayAsTheCourseDoes(loaded.error->courseMessage);
    streams_.err().write(reportRemarks(source, loaded, colour_));
    streams_.flush();
    if (loaded.error) return kFaultExitStatus;
    const Listing listing(source, loaded);
    if (!options_.debug) return runAndReport(listing);
    debugDism(listing, {options_.run}, streams_);
    return 0;
  }

 private:
  void sayAsTheCourseDoes(std::string_view message) {
    if (!options_.quiet) streams_.out().print("{}\n", message);
    streams_.flush();
  }

  int runAndReport(const Listing& listing) {
    const Program& program = listing.program();
    const MachinePointer machine = makeMachine();
    StreamConsole console(streams_.in(), streams_.out(),
                          options_.quiet ? streams_.promptsForPeople() : &streams_.out());
    StepCounts counts(options_.profile ? program.code.size() : 0);
    const std::uint64_t maxSteps = options_.run.maxSteps;
    const Outcome outcome = options_.trace
                                ? runTraced(listing, *machine, console, maxSteps, streams_.out())
                                : Runner(program, options_.run, {.counts = counts}).run(*machine, console, maxSteps);
    sayAsTheCourseDoes(describe(outcome, program));
    if (!outcome.halted()) {
      streams_.err().write(reportFault(listing, outcome, *machine, lastJumpsOf(program, console), colour_));
    }
    if (options_.profile) streams_.err().write(reportProfile(program, counts));
    if (options_.stats) {
      streams_.err().write(reportStatistics(program, outcome, peakMemoryOf(*machine), "at the bottom", "at the top"));
    }
    return outcome.halted() && !options_.quiet ? 0 : exitStatusOf(outcome);
  }

  // They are not worth a long wait, so the replay of a long run is given up.
  std::vector<Jump> lastJumpsOf(const Program& program, const StreamConsole& console) const {
    constexpr std::uint64_t kLongestReplay = 2'000'000'000;
    const auto numbersRead = console.numbersRead();
    if (!numbersRead) return {};
    RunOptions limited = options_.run;
    limited.maxSteps = std::min(limited.maxSteps, kLongestReplay);
    Replay again = replay(program, *numbersRead, limited);
    return again.outcome.steps < kLongestReplay ? std::move(again.lastJumps) : std::vector<Jump>();
  }

  const SimulatorOptions& options_;
  StandardStreams streams_;
  const bool colour_ = wantsColour();
};

}  // namespace

int simulateFile(const SimulatorOptions& options) { return Simulator(options).simulate(); }

}  // namespace djc::dism
