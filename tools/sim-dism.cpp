// sim-dism: runs a DISM program. With no options, its standard output and exit status are those of the course's
// simulator, and all that it adds goes to standard error.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "runtime/debugger/debugger.h"
#include "runtime/fault_report.h"
#include "runtime/profile.h"
#include "runtime/runner.h"
#include "runtime/standard_streams.h"
#include "runtime/trace.h"
#include "support/excerpt.h"
#include "support/files.h"

namespace djc::dism {
namespace {

constexpr int kWrongCallStatus = 2;

struct Options {
  std::string path;
  bool trace = false;
  bool quiet = false;
  bool debug = false;
  bool profile = false;
  bool stats = false;
  BranchSet branches = BranchSet::Both;
  RunOptions run;
};

class Simulator {
 public:
  Simulator(const Options& options, StandardStreams& streams) : options_(options), streams_(streams) {}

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
    Debugger(listing, *openTerminal(streams_), options_.run).interact();
    streams_.flush();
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
                                ? runTraced(program, *machine, console, maxSteps, streams_.out())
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

  const Options& options_;
  StandardStreams& streams_;
  const bool colour_ = wantsColour(stderr);
};

// The course's simulator takes any second argument as TRACE, even one that looks like an option.
bool wantsTrace(const CLI::App& app, std::string_view lastArgument) {
  const std::vector<std::string> unknown = app.remaining();
  const std::size_t count = unknown.size() + app.count("TRACE");
  if (count > 1 || (!unknown.empty() && (unknown[0] != lastArgument || app.count("FILE") == 0))) {
    throw CLI::ExtrasError(unknown);
  }
  if (app.count("FILE") == 0) throw CLI::RequiredError("FILE");
  return count == 1;
}

// Gives an exit status if there is nothing more to do.
std::optional<int> parseOptions(int argc, char** argv, Options& options) {
  CLI::App app("Runs a DISM program. With no options it is a drop-in for the course's simulator.", "sim-dism");
  std::string engine = "auto";
  std::string branch;
  std::string trace;
  app.add_option("FILE", options.path, "The program")->type_name("");
  app.add_option("TRACE", trace, "Any second argument prints each instruction, with the registers and memory")
      ->type_name("");
  app.add_flag("--quiet", options.quiet, "Print only the program's numbers, and exit with its halt code");
  app.add_option("--engine", engine, "How to run it; all give the same results")
      ->check(CLI::IsMember({"auto", "interpreter", "jit"}));
  app.add_option("--branch", branch, "Accept only this one of the two opcodes")->check(CLI::IsMember({"blt", "bgt"}));
  CLI::Option* debug = app.add_flag("--debug", options.debug, "Run it in the debugger");
  app.add_flag("--profile", options.profile, "Report the steps by label and by opcode")->excludes(debug);
  app.add_flag("--stats", options.stats, "Report the steps, the code size and the peak memory")->excludes(debug);
  app.add_option("--max-steps", options.run.maxSteps, "Stop with a fault after N steps")
      ->type_name("N")
      ->check(CLI::Range(std::int64_t{0}, INT64_MAX).description(""));
  app.set_version_flag("--version", "sim-dism " DJC_VERSION);
  app.allow_extras();
  try {
    app.parse(argc, argv);
    options.trace = wantsTrace(app, argv[argc - 1]);
    if (options.trace && (options.debug || options.profile)) throw CLI::ExcludesError("TRACE", "--debug and --profile");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongCallStatus;
  }
  if (engine != "auto") options.run.engine = engine == "jit" ? Engine::Jit : Engine::Interpreter;
  if (!branch.empty()) options.branches = branch == "blt" ? BranchSet::OnlyBlt : BranchSet::OnlyBgt;
  options.run.countSteps = options.stats || options.profile;
  return std::nullopt;
}

}  // namespace
}  // namespace djc::dism

int main(int argc, char** argv) {
  using namespace djc;
  try {
    ignoreWriteSignals();
    dism::Options options;
    if (const std::optional<int> status = parseOptions(argc, argv, options)) return *status;
    dism::StandardStreams streams;
    return dism::Simulator(options, streams).simulate();
  } catch (const std::exception& error) {
    std::fputs(renderHeading("sim-dism", Severity::Error, error.what(), wantsColour(stderr)).c_str(), stderr);
    return dism::kFaultExitStatus;
  }
}
